package dev.decant.cli.formats;

import static dev.decant.cli.harness.TestArchives.gzip;
import static dev.decant.cli.harness.TestArchives.joined;
import static dev.decant.cli.harness.TestArchives.member;
import static dev.decant.cli.harness.TestArchives.sevenZip;
import static dev.decant.cli.harness.TestArchives.tar;
import static dev.decant.cli.harness.TestArchives.zip;
import static dev.decant.cli.harness.TestArchives.zstd;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestArchives.Member;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnpackLimitsTest {
    private static final byte[] ONE = "n\n1\n".getBytes(UTF_8);

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder).withEnv("TMPDIR", folder.toString());
    }

    @Test
    void archivesMayLieFiveDeep() {
        byte[] five = zip(member("a", gzip(tar(member("b", sevenZip(member("c", zip(member("d", gzip(ONE))))))))));
        decant.write("five", five);
        decant.write("six", gzip(five));
        assertThat(decant.output("cat", "five")).isEqualTo("n\n1\n");
        decant.run("cat", "six").failed(1, "more than 5 deep", "--max-archive-depth");
        assertThat(decant.output("cat", "six", "--max-archive-depth=6")).isEqualTo("n\n1\n");
    }

    @Test
    void membersAreCountedAcrossNestedArchives() {
        byte[] two = tar(member("a", ONE), member("b", ONE));
        decant.write("a.7z", sevenZip(member("x", two), member("y", two)));
        decant.run("cat", "a.7z", "--max-members=5").failed(1, "more than 5 members", "--max-members");
        assertThat(decant.output("cat", "a.7z", "--max-members=6")).isEqualTo("n\n1\n1\n1\n1\n");
    }

    @Test
    void tooManyMembersAreRefused() throws IOException, InterruptedException {
        decant.write(
                "a.zip",
                zip(IntStream.rangeClosed(0, 100_000)
                        .mapToObj(n -> member("m" + n, ""))
                        .toArray(Member[]::new)));
        assertThat(catInSmallHeap("a.zip", 1)).contains("more than 100000 members", "--max-members");
    }

    @Test
    void aBombIsRefused() throws IOException, InterruptedException {
        byte[] mebibyte = ("x".repeat(1023) + "\n").repeat(1024).getBytes(UTF_8);
        decant.write("a.zst.gz", gzip(repeated(zstd(mebibyte), 100_000)));
        assertThat(catInSmallHeap("a.zst.gz", 1, "--format=lines", "--keep-lines=^y"))
                .contains("more than 1000 times its size", "--max-expansion");
    }

    @Test
    void aTarHeaderThatNeverEndsIsRefused() throws IOException, InterruptedException {
        TarArchiveEntry longName = new TarArchiveEntry("name", TarConstants.LF_GNUTYPE_LONGNAME);
        longName.setSize(900 << 20);
        byte[] header = new byte[512];
        longName.writeEntryHeader(header);
        decant.write("a.tgz", joined(gzip(header), repeated(gzip("a".repeat(1 << 20)), 901)));
        assertThat(catInSmallHeap("a.tgz", 1)).contains("a.tgz", "a header has no end");
    }

    @Test
    void aMemberThatDeclaresItselfABombIsRefusedUnread() {
        byte[] zip = zip(member("a", ONE));
        int declaredSize = zip.length - 22 - "a".length() - 22;
        Arrays.fill(zip, declaredSize, declaredSize + 4, (byte) 0x7F);
        decant.write("a.zip", zip);
        decant.run("cat", "a.zip").failed(1, "--max-expansion");
    }

    @Test
    void aGzippedTableTenTimesTheHeapStreams() throws IOException, InterruptedException {
        byte[] mebibyte =
                ("7,".repeat(7) + "x".repeat(1009) + "\n").repeat(1024).getBytes(UTF_8);
        decant.write("a.csv.gz", joined(gzip("a,b,c,d,e,f,g,h\n"), repeated(gzip(mebibyte), 320)));
        assertThat(cat("-Xmx32m", "a.csv.gz", 0)).isEmpty();
    }

    @Test
    void hugeRecordsAreReadOneAtATime() throws IOException, InterruptedException {
        byte[] record = gzip("1,\"" + ("x".repeat(62) + "\"\"").repeat(200_000) + "\"\n");
        decant.write("a.csv.gz", joined(gzip("id,text\n"), repeated(record, 6)));
        assertThat(cat("-Xmx128m", "a.csv.gz", 0)).isEmpty();
    }

    @Test
    void largeRejectsDoNotGatherInTheHeap() throws IOException, InterruptedException {
        byte[] ragged = gzip("1,2," + "x".repeat(80_000) + "\n");
        decant.write("a.csv.gz", joined(gzip("id,n\n" + "1,2\n".repeat(300)), repeated(ragged, 1000)));
        Process load = decant.process(
                        List.of("-Xmx128m", "-XX:ActiveProcessorCount=2"),
                        "load",
                        "t",
                        "a.csv.gz",
                        "--max-rejects=1000")
                .redirectErrorStream(true)
                .start();
        String output = new String(load.getInputStream().readAllBytes(), UTF_8);
        assertThat(load.waitFor()).as(output).isZero();
    }

    private String catInSmallHeap(String file, int exitCode, String... options)
            throws IOException, InterruptedException {
        return cat("-Xmx512m", file, exitCode, options);
    }

    /** Returns what the command printed as errors. */
    private String cat(String heap, String file, int exitCode, String... options)
            throws IOException, InterruptedException {
        ProcessBuilder command = decant.process(List.of(heap), "cat", file);
        command.command().addAll(List.of(options));
        Process process =
                command.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(errors).isEqualTo(exitCode);
        return errors;
    }

    private static byte[] repeated(byte[] part, int count) {
        return joined(Collections.nCopies(count, part).toArray(byte[][]::new));
    }
}
