package dev.decant.unpack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;

/** What a payload is, going by its first bytes. */
enum Signature {
    GZIP("gzip", "\037\213\010"),
    BZIP2("bzip2", "BZh?1AY&SY", "BZh?\027rE8P\220"),
    XZ("xz", "\3757zXZ\0"),
    /** The second form is a skippable frame, which parallel compressors write first. */
    ZSTD("zstd", "(\265/\375", "?*M\030"),
    LZ4("lz4", "\004\"M\030"),
    /** These have no checksum, and are known only so that the error can say what they are. */
    OBSOLETE("compress (.Z) or lzma", "\037\235", "]\0\0?\0\377\377\377\377"),
    ZIP("zip", "PK\003\004", "PK\005\006", "PK\007\010", "PK00PK\003\004"),
    SEVEN_ZIP("7z", "7z\274\257'\034"),
    RAR("RAR", "Rar!\032\007"),
    TAR("tar"),
    DOCUMENT("document", "%PDF-", "\211PNG\r\n", "\377\330\377", "GIF87a", "GIF89a", "\177ELF"),
    DATA("data");

    static final int TAR_BLOCK = 512;

    private static final char ANY_BYTE = '?';
    private static final int TAR_CHECKSUM_START = 148;
    private static final int TAR_CHECKSUM_END = 156;

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // Never written to.
    private final String[] beginnings;

    Signature(String label, String... beginnings) {
        this.label = label;
        this.beginnings = beginnings;
    }

    /** Waits for no byte that cannot change the answer, so that a slow pipe's first short line is not held back. */
    static Signature of(Payload payload) throws IOException {
        for (Signature signature : values()) {
            for (String beginning : signature.beginnings) {
                if (startsWith(payload, beginning)) {
                    return signature;
                }
            }
        }
        return isTar(payload) ? TAR : DATA;
    }

    boolean isCompression() {
        return this == GZIP || this == BZIP2 || this == XZ || this == ZSTD || this == LZ4;
    }

    @Override
    public String toString() {
        return label;
    }

    private static boolean startsWith(Payload payload, String beginning) throws IOException {
        for (int index = 0; index < beginning.length(); index++) {
            int actual = payload.peek(index);
            if (actual < 0 || (actual != beginning.charAt(index) && beginning.charAt(index) != ANY_BYTE)) {
                return false;
            }
        }
        return true;
    }

    /** Old tar files have no magic number, but every header has a checksum. */
    private static boolean isTar(Payload payload) throws IOException {
        if (!payload.isWaitingAfter(TAR_CHECKSUM_END) && !mayBeChecksum(payload)) {
            return false;
        }
        byte[] checksum = new byte[TAR_CHECKSUM_END - TAR_CHECKSUM_START];
        int sum = 0;
        for (int index = 0; index < TAR_BLOCK; index++) {
            int value = payload.peek(index);
            if (value < 0 || (payload.isWaitingAfter(index) && looksLikeText(payload, index))) {
                return false;
            }
            boolean isChecksum = index >= TAR_CHECKSUM_START && index < TAR_CHECKSUM_END;
            if (isChecksum) {
                checksum[index - TAR_CHECKSUM_START] = (byte) value;
            }
            sum += isChecksum ? ' ' : value;
        }
        String digits = new String(checksum, ISO_8859_1).trim();
        String expected = Integer.toOctalString(sum);
        return digits.endsWith(expected)
                && digits.equals("0".repeat(digits.length() - expected.length()) + expected)
                && (checksum[6] == 0 || checksum[7] == 0 || payload.peek(TAR_BLOCK - 1) == 0);
    }

    private static boolean mayBeChecksum(Payload payload) throws IOException {
        for (int index = TAR_CHECKSUM_START; index < TAR_CHECKSUM_END; index++) {
            int value = payload.peek(index);
            if (value > '7' || (value > ' ' && value < '0')) {
                return false;
            }
        }
        return true;
    }

    /** A tar header starts with a file name, which ends in a zero before any line does. */
    private static boolean looksLikeText(Payload payload, int last) throws IOException {
        for (int index = 0; index <= last && payload.peek(index) != 0; index++) {
            if (payload.peek(index) == '\n' || payload.peek(index) == '"') {
                return true;
            }
        }
        return false;
    }
}
