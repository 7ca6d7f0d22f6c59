package dev.decant.cli.formats;

import static dev.decant.cli.harness.TestArchives.member;
import static dev.decant.cli.harness.TestArchives.zip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.cli.harness.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the RAR program writes this format, so these archives come from the corpus. */
class UnpackRarTest extends CommandTest {
    /** What both members of the archives hold; some store one of them as it is. */
    private static final String NUMBERS =
            IntStream.range(0, 512).mapToObj("%03d\n"::formatted).collect(Collectors.joining());

    @ParameterizedTest
    @ValueSource(strings = {"seektest.rar", "rar3-solid.rar", "rar5-crc.rar", "rar5-solid.rar"})
    void readsStoredCompressedAndSolidMembers(String name) throws IOException {
        byte[] archive = bytesOf(name);
        assertThat(lines(archive, "*").succeeded().out()).isEqualTo(NUMBERS + NUMBERS);
        assertThat(lines(archive, "stest2.txt").succeeded().out()).isEqualTo(NUMBERS);
        assertThat(lines(zip(member("a.rar", archive)), "*").succeeded().out()).isEqualTo(NUMBERS + NUMBERS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rar3-subdirs.rar", "rar5-subdirs.rar"})
    void readsFoldersAndUnicodeNames(String name) throws IOException {
        assertThat(lines(bytesOf(name), "*").succeeded().lines()).containsExactly("file2", "long fn", "file", "file1");
        assertThat(lines(bytesOf(name), "sub/üȵĩöḋè/*").succeeded().lines()).containsExactly("file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rar3-solid.rar", "rar5-solid.rar"})
    void aCutOrAFlippedBitNeverLosesOrChangesARow(String name) throws IOException {
        byte[] archive = bytesOf(name);
        for (int index = 8; index < archive.length; index++) {
            assertWholeOrRefused(Arrays.copyOf(archive, index), "cut at " + index);
            byte[] damaged = archive.clone();
            damaged[index] ^= (byte) (1 << index % 8);
            assertWholeOrRefused(damaged, "flipped at " + index);
        }
    }

    @Test
    void oneVolumeOfSeveralIsRefused() throws IOException {
        byte[] archive = bytesOf("rar3-solid.rar");
        // The main header follows seven bytes of signature: its checksum, its type, and flags of which the first says
        // so.
        archive[10] |= 1;
        CRC32 checksum = new CRC32();
        checksum.update(archive, 9, 11);
        ByteBuffer.wrap(archive).order(ByteOrder.LITTLE_ENDIAN).putShort(7, (short) checksum.getValue());
        lines(archive, "*").failed(5, "several volumes");
    }

    private void assertWholeOrRefused(byte[] archive, String damage) {
        Decant.Result result = lines(archive, "*");
        if (result.exitCode() == 0) {
            assertThat(result.out().equals(NUMBERS + NUMBERS)).as(damage).isTrue();
        } else {
            assertThat(result.failed(5, "a.bin").err()).as(damage).containsAnyOf("damaged", "cut off");
        }
    }

    private Decant.Result lines(byte[] archive, String members) {
        decant.write("a.bin", archive);
        return decant.run("jq", "-rR", ".", "a.bin", "--members", members);
    }

    private static byte[] bytesOf(String name) throws IOException {
        return Files.readAllBytes(Corpus.path("rar/" + name));
    }
}
