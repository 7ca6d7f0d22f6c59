package dev.decant.cli.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.Programs;
import dev.decant.options.CommitOptions.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads in a process that runs out of room: under a limit on file size, and on a private disk of a few megabytes. */
class FullDiskTest {
    private static final String MOUNT = "mount -t tmpfs -o size=4m tmpfs \"$0\" && exec \"$@\"";
    private static final int PAGE = 4096;

    private enum Shortage {
        DISK,
        FILE_SIZE;

        void leave(long bytes, Path folder) throws IOException, InterruptedException {
            if (this == DISK) {
                long free = Files.getFileStore(folder).getUsableSpace();
                Files.write(folder.resolve("ballast"), new byte[(int) Math.max(0, free - bytes)]);
            } else {
                limitFileSize(Long.toString(bytes));
            }
        }

        void end(Path folder) throws IOException, InterruptedException {
            if (this == DISK) {
                Files.delete(folder.resolve("ballast"));
            } else {
                limitFileSize("unlimited");
            }
        }

        private static void limitFileSize(String bytes) throws IOException, InterruptedException {
            String self = Long.toString(ProcessHandle.current().pid());
            assertSucceeds(new ProcessBuilder("prlimit", "--pid", self, "--fsize=" + bytes + ":")
                    .redirectErrorStream(true)
                    .start());
        }
    }

    /** Where this user may not mount a disk, the limit on file size stands in for it. */
    @Test
    void runningOutOfRoomFailsALoadWholeWhereverItStrikes(@TempDir Path limited, @TempDir Path small)
            throws IOException, InterruptedException {
        Programs.require("prlimit");
        assertSucceeds(new ProcessBuilder(loads(limited, Shortage.FILE_SIZE))
                .redirectErrorStream(true)
                .start());
        if (onSmallDisk(small, List.of("true")).waitFor() == 0) {
            assertSucceeds(onSmallDisk(small, loads(small, Shortage.DISK)));
        }
    }

    /** Leaves a load one more page at each try, until it fits. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Path.of(arguments[0]);
        Shortage shortage = Shortage.valueOf(arguments[1]);
        Decant decant = Decant.in(folder);
        // The native libraries are unpacked while there is room.
        decant.withStdin("n\n1\n").load("first", "-").succeeded();
        decant.run("drop", "first").succeeded();
        InputFolder inputs = new InputFolder(folder, new Random(1), 2000);
        TableModel model = new TableModel();
        String[] command = "load t in --mode sync --partition day(at)".split(" ", -1);
        for (int load = 0; load < 2; load++) {
            inputs.addRows(false);
            List<String> before = model.rows();
            model = model.load(inputs.files(), TableModel.Options.of(Mode.SYNC));
            int pages = 0;
            for (; ; pages++) {
                shortage.leave((long) pages * PAGE, folder);
                Decant.Result result = decant.run(command);
                if (shortage == Shortage.FILE_SIZE) {
                    shortage.end(folder);
                }
                List<String> rows = decant.run("sql", "SELECT id, version, \"at\", input FROM t").lines().stream()
                        .skip(1)
                        .sorted()
                        .toList();
                shortage.end(folder);
                if (result.exitCode() == 0) {
                    assertThat(rows).isEqualTo(model.rows());
                    break;
                }
                result.failed(4, shortage == Shortage.DISK ? "no space left" : "");
                assertThat(rows).isEqualTo(before);
            }
            assertThat(pages).isPositive();
            WarehouseFiles.assertTidy(folder);
        }
    }

    private static List<String> loads(Path folder, Shortage shortage) {
        List<String> java = Decant.in(folder).process(List.of()).command();
        java.set(java.size() - 1, FullDiskTest.class.getName());
        java.addAll(List.of(folder.toString(), shortage.name()));
        return java;
    }

    private static void assertSucceeds(Process process) throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private static Process onSmallDisk(Path folder, List<String> command) throws IOException {
        List<String> words = new ArrayList<>(List.of("env", "unshare", "-rm", "sh", "-c", MOUNT, folder.toString()));
        words.addAll(command);
        return new ProcessBuilder(words).redirectErrorStream(true).start();
    }
}
