package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.decant.options.CommitOptions.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads on a real file system of a few megabytes, which only the test's own process can see. */
class FullDiskTest {
    private static final String MOUNT = "mount -t tmpfs -o size=4m tmpfs \"$0\" && exec \"$@\"";
    private static final int PAGE = 4096;

    @Test
    void aFullDiskFailsALoadWholeWhereverItStrikes(@TempDir Path folder) throws IOException, InterruptedException {
        assumeTrue(onSmallDisk(folder, List.of("true")).waitFor() == 0, "this user may not mount a private tmpfs");
        List<String> java = Decant.in(folder).process(List.of()).command();
        java.set(java.size() - 1, FullDiskTest.class.getName());
        java.add(folder.toString());
        Process process = onSmallDisk(folder, java);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    /** Leaves a load one more page at each try, until it fits. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Decant decant = Decant.in(folder);
        TableModel model = new TableModel(folder, Mode.SYNC, new Random(1), 2000);
        String[] command = model.command(true);
        for (int load = 0; load < 2; load++) {
            model.addRows();
            List<String> before = model.rows();
            model.load();
            Path ballast = folder.resolve("ballast");
            int pages = 0;
            for (; ; pages++) {
                long free = Files.getFileStore(folder).getUsableSpace();
                Files.write(ballast, new byte[(int) Math.max(0, free - (long) pages * PAGE)]);
                Decant.Result result = decant.run(command);
                List<String> rows = decant.run("sql", model.query("t")).lines().stream()
                        .skip(1)
                        .sorted()
                        .toList();
                Files.delete(ballast);
                if (result.exitCode() == 0) {
                    assertThat(rows).isEqualTo(model.rows());
                    break;
                }
                result.failed(4, "no space left");
                assertThat(rows).isEqualTo(before);
            }
            assertThat(pages).isPositive();
            WarehouseFiles.assertTidy(folder);
        }
    }

    private static Process onSmallDisk(Path folder, List<String> command) throws IOException {
        List<String> words = new ArrayList<>(List.of("env", "unshare", "-rm", "sh", "-c", MOUNT, folder.toString()));
        words.addAll(command);
        return new ProcessBuilder(words).redirectErrorStream(true).start();
    }
}
