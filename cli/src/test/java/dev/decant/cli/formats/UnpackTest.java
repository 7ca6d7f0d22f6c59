package dev.decant.cli.formats;

import static dev.decant.cli.harness.TestArchives.gzip;
import static dev.decant.cli.harness.TestArchives.joined;
import static dev.decant.cli.harness.TestArchives.member;
import static dev.decant.cli.harness.TestArchives.sevenZip;
import static dev.decant.cli.harness.TestArchives.tar;
import static dev.decant.cli.harness.TestArchives.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestArchives;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnpackTest {
    private static final String ROWS =
            new Random(1).ints(300).mapToObj(Integer::toString).collect(Collectors.joining("\n", "n\n", "\n"));
    private static final byte[] PLAIN = ROWS.getBytes(UTF_8);

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder).withEnv("TMPDIR", folder.toString());
    }

    static Stream<Named<UnaryOperator<byte[]>>> compressions() {
        return Stream.of(
                Named.of("gzip", TestArchives::gzip),
                Named.of("bzip2", TestArchives::bzip2),
                Named.of("xz", TestArchives::xz),
                Named.of("zstd", TestArchives::zstd),
                Named.of("lz4", TestArchives::lz4));
    }

    static Stream<Named<UnaryOperator<byte[]>>> checksummed() {
        Stream<Named<UnaryOperator<byte[]>>> archives = Stream.of(
                Named.of("zip", bytes -> zip(member("a", bytes))),
                Named.of("7z", bytes -> sevenZip(member("a", bytes))),
                Named.of("tar.gz", bytes -> gzip(tar(member("a", bytes)))));
        return Stream.concat(compressions(), archives);
    }

    @ParameterizedTest
    @MethodSource("checksummed")
    void isKnownByItsBytesInAFileOnStdinAndInsideAnyOther(UnaryOperator<byte[]> container) {
        byte[] packed = container.apply(PLAIN);
        assertThat(decant.withStdin(packed).output("cat")).isEqualTo(ROWS);
        assertThat(cat(packed).succeeded().out()).isEqualTo(ROWS);
        checksummed()
                .forEach(outer -> assertThat(cat(outer.getPayload().apply(packed))
                                .succeeded()
                                .out())
                        .isEqualTo(ROWS));
        assertThat(decant.files()).containsExactly("data.aspx");
    }

    @ParameterizedTest
    @MethodSource("checksummed")
    void cutOffAnywhereIsAnErrorThatSaysSo(UnaryOperator<byte[]> container) {
        byte[] packed = container.apply(PLAIN);
        for (int length :
                new int[] {10, 40, packed.length / 2, packed.length - 23, packed.length - 8, packed.length - 1}) {
            cat(Arrays.copyOf(packed, length)).failed(1, "data.aspx", "cut off", "again");
        }
    }

    @ParameterizedTest
    @MethodSource("checksummed")
    void aFlippedBitGivesTheRightRowsOrNamesTheDamage(UnaryOperator<byte[]> container) {
        byte[] packed = container.apply(PLAIN);
        Random random = new Random(2);
        for (int round = 0; round < 20; round++) {
            byte[] damaged = packed.clone();
            damaged[10 + random.nextInt(damaged.length - 10)] ^= (byte) (1 << random.nextInt(8));
            Decant.Result result = cat(damaged);
            if (result.exitCode() == 0) {
                assertThat(result.out()).isEqualTo(ROWS);
            } else {
                assertThat(result.failed(1, "data.aspx").err()).containsAnyOf("damaged", "cut off");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("compressions")
    void readsEveryStreamOfASlowPipe(UnaryOperator<byte[]> compression) {
        byte[] both = joined(
                compression.apply(PLAIN), compression.apply(new byte[0]), compression.apply("7\n".getBytes(UTF_8)));
        InputStream slow = new ByteArrayInputStream(both) {
            @Override
            public synchronized int read(byte[] target, int offset, int length) {
                return super.read(target, offset, Math.min(length, 1));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        decant.run(slow, out, "cat").succeeded();
        assertThat(out.toString(UTF_8)).isEqualTo(ROWS + "7\n");
        cat(joined(compression.apply(PLAIN), "7\n8\n9\n10\n11\n12\n13\n".getBytes(UTF_8)))
                .failed(1, "damaged");
    }

    @Test
    void damageLongBeforeItsChecksumIsNotBlamedOnTheEncoding() throws IOException {
        byte[] rows = ("n\n" + "1234567\n".repeat(1_000_000)).getBytes(UTF_8);
        byte[] zip = rawZip("a.csv", ZipMethod.STORED, rows, rows);
        zip[100_000] = (byte) 0xFF;
        cat(zip).failed(1, "member a.csv", "zip data is damaged");
    }

    @Test
    void aTarThatIsCutBetweenMembersIsAnError() {
        byte[] tar = tar(member("a.csv", "n\n1\n"), member("b.csv", "n\n2\n"));
        assertThat(cat(joined(tar, tar)).succeeded().out()).isEqualTo("n\n1\n2\n1\n2\n");
        for (int length : new int[] {514, 1024, 1100, 2048}) {
            cat(Arrays.copyOf(tar, length)).failed(1, "tar", "cut off");
        }
    }

    @Test
    void aZipThatIsCutAfterAStoredZipDoesNotPassForThatOne() throws IOException {
        byte[] inner = zip(member("a.csv", "n\n1\n"));
        byte[] outer = rawZip("inner.zip", ZipMethod.STORED, inner, inner);
        cat(Arrays.copyOf(outer, outer.length - 110)).failed(1, "cut off");
        cat(joined(inner, inner)).failed(1, "does not cover");
    }

    @Test
    void recursesSkipsWhatIsNoDataAndReadsDeflate64() throws IOException {
        // With no match of the longest length, deflated data is Deflate64 as well.
        Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION, true);
        deflater.setInput(PLAIN);
        deflater.finish();
        byte[] deflated = new byte[PLAIN.length];
        deflated = Arrays.copyOf(deflated, deflater.deflate(deflated));
        deflater.end();
        Decant.Result result = cat(zip(
                member("README.txt", "About these files\n"),
                member("data/", ""),
                member("data/inner.zip", rawZip("a.csv", ZipMethod.ENHANCED_DEFLATED, PLAIN, deflated)),
                member("__MACOSX/._inner.zip", new byte[] {0, 5, 22, 7}),
                member("manual", "%PDF-1.7\n")));
        assertThat(result.succeeded().out()).isEqualTo(ROWS);
        assertThat(result.err()).contains("skipped as not data: README.txt, manual");
    }

    @Test
    void membersChoosesByPathOrNameAtAnyDepth() {
        byte[] zip = zip(
                member("2019/a.csv", "n\n1\n"),
                member("2020/b.csv.gz", gzip("n\n2\n")),
                member("old.tar", tar(member("./c.csv", "n\n3\n"))),
                member("README", "n\n4\n"));
        assertThat(cat(zip, "--members=*.csv").succeeded().out()).isEqualTo("n\n1\n3\n");
        assertThat(cat(zip, "--members=2020/*", "--members=old.tar").succeeded().out())
                .isEqualTo("n\n2\n3\n");
        assertThat(cat(zip, "--members=README").succeeded().out()).isEqualTo("n\n4\n");
        cat(zip, "--members=*.json").failed(2, "no member matches", "2019/a.csv", "old.tar!c.csv");
    }

    @Test
    void anErrorNamesTheMemberAndItsLine() {
        cat(zip(member("in.7z", sevenZip(member("año.json", "{\"n\":1}\n{\"n\":}\n")))))
                .failed(1, "data.aspx, member in.7z!año.json, line 2");
    }

    @Test
    void aMembersNameIsNeverAPathAndMayComeTwice() {
        byte[] inner = zip(member("a.csv", "n\n1\n"));
        byte[] tar = tar(member("../escaped.zip", inner), member("sub/x.zip", inner), member("sub/x.zip", inner));
        decant.write("in/a.tar", tar);
        assertThat(decant.output("cat", "in/a.tar")).isEqualTo("n\n1\n1\n1\n");
        assertThat(decant.files()).containsExactly("in/a.tar");
    }

    @Test
    void anArchiveWithoutDataIsAnError() {
        cat(zip()).failed(1, "empty");
        cat(zip(member("terms.pdf", "%PDF-1.7"))).failed(1, "no data, only terms.pdf", "--members");
    }

    @Test
    void anObsoleteCompressionIsNamed() {
        cat(new byte[] {0x1F, (byte) 0x9D, (byte) 0x90, 0x61}).failed(1, "(.Z)", "another tool");
    }

    @ParameterizedTest
    @ValueSource(ints = {1 << 20, (1 << 20) + 8, 5 << 20, (5 << 20) - 8})
    void largeMembersArriveWholeInOrderAndUpToTheirCut(int size) {
        String lines = IntStream.range(1_000_000, 1_000_000 + size / 8)
                .mapToObj(n -> n + "\n")
                .collect(Collectors.joining());
        byte[] packed = gzip(tar(member("a", lines), member("skipped", lines), member("b", zip(member("c", lines)))));
        String[] options = {"--no-header", "--members={a,b}"};
        assertThat(cat(packed, options).succeeded().out().equals("c1\n" + lines + lines))
                .isTrue();
        assertThat(cat(packed, "--limit=1").succeeded().out()).isEqualTo("c1\n1000000\n");
        cat(Arrays.copyOf(packed, packed.length - 1), options).failed(1, "gzip data is cut off");
    }

    @Test
    void anEncryptedMemberIsAnError() {
        byte[] zip = zip(member("a.csv", ROWS));
        int indexEntry = zip.length - 22 - 46 - "a.csv".length();
        zip[indexEntry + 8] |= 1;
        cat(zip).failed(1, "member a.csv", "encrypted");
    }

    private Decant.Result cat(byte[] content, String... options) {
        decant.write("data.aspx", content);
        return decant.run(
                Stream.concat(Stream.of("cat", "data.aspx"), Stream.of(options)).toArray(String[]::new));
    }

    /** A Zip64 file with one member that is packed already. */
    private static byte[] rawZip(String name, ZipMethod method, byte[] plain, byte[] packed) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            zip.setUseZip64(Zip64Mode.Always);
            CRC32 checksum = new CRC32();
            checksum.update(plain);
            ZipArchiveEntry entry = new ZipArchiveEntry(name);
            entry.setMethod(method.getCode());
            entry.setCrc(checksum.getValue());
            entry.setSize(plain.length);
            entry.setCompressedSize(packed.length);
            zip.addRawArchiveEntry(entry, new ByteArrayInputStream(packed));
        }
        return bytes.toByteArray();
    }
}
