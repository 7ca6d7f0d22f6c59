package dev.decant.unpack;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** The compressions that need a library. They stand apart so that plain and gzipped files load none of them. */
final class Decompressors {
    /** What {@code zstd --long=31} needs; the memory is taken only by a file that asks for it. */
    private static final int LARGEST_ZSTD_WINDOW_BITS = 31;

    private Decompressors() {}

    /** Each of them reads on through concatenated streams. */
    static InputStream open(Signature signature, InputStream packed) throws IOException {
        return switch (signature) {
            case BZIP2 ->
                new BZip2CompressorInputStream(new BufferedInputStream(packed, InflateBuffer.BUFFER_SIZE), true);
            case XZ ->
                new XZInputStream(new BufferedInputStream(packed, InflateBuffer.BUFFER_SIZE), dictionaryLimitKib());
            case LZ4 -> new Lz4Stream(packed);
            default -> new ZstdInputStreamNoFinalizer(packed).setLongMax(LARGEST_ZSTD_WINDOW_BITS);
        };
    }

    /** A header can ask for any amount of memory; a message is better than running out of it. */
    static int dictionaryLimitKib() {
        return (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2 / 1024);
    }
}
