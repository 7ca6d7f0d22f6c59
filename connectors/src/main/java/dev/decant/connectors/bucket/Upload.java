package dev.decant.connectors.bucket;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * A local file and its checksums.
 *
 * @param digest its SHA-256, in hex
 * @param crc32c four big-endian bytes, in Base64
 */
public record Upload(Path file, long size, String digest, String crc32c) {
    public static Upload of(Path file) throws IOException {
        MessageDigest digest = algorithm("SHA-256");
        CRC32C crc = new CRC32C();
        try (InputStream bytes =
                new CheckedInputStream(new DigestInputStream(Files.newInputStream(file), digest), crc)) {
            long size = bytes.transferTo(OutputStream.nullOutputStream());
            byte[] sum = ByteBuffer.allocate(Integer.BYTES)
                    .putInt((int) crc.getValue())
                    .array();
            return new Upload(
                    file,
                    size,
                    HexFormat.of().formatHex(digest.digest()),
                    Base64.getEncoder().encodeToString(sum));
        }
    }

    /** The MD5 of a stretch, in Base64. */
    String md5(long start, long length) throws IOException {
        MessageDigest digest = algorithm("MD5");
        try (InputStream bytes = new DigestInputStream(open(start, length), digest)) {
            bytes.transferTo(OutputStream.nullOutputStream());
        }
        return Base64.getEncoder().encodeToString(digest.digest());
    }

    InputStream open(long start, long length) throws IOException {
        InputStream bytes = Files.newInputStream(file);
        bytes.skipNBytes(start);
        return ByteStreams.limit(bytes, length);
    }

    private static MessageDigest algorithm(String name) {
        try {
            return MessageDigest.getInstance(name);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
