package dev.decant.output;

import dev.decant.flow.OrderedPool;
import dev.decant.json.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Compresses blocks on every core. They make one gzip member, since some programs read no further than the first. */
final class ParallelGzip extends OutputStream {
    private static final int BLOCK_SIZE = 1 << 20;
    private static final byte[] HEADER = {0x1F, (byte) 0x8B, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, (byte) 0xFF};
    private static final byte[] EMPTY_LAST_BLOCK = {3, 0};

    private final OutputStream out;
    private final OrderedPool pool = new OrderedPool(OrderedPool.defaultThreads());
    private final CRC32 checksum = new CRC32();
    private ByteBuffer block = ByteBuffer.allocate(BLOCK_SIZE);
    private int size;
    private boolean isClosed;

    ParallelGzip(OutputStream out) throws IOException {
        this.out = out;
        out.write(HEADER);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        checksum.update(bytes, offset, length);
        size += length;
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, block.remaining());
            block.put(bytes, offset + done, count);
            done += count;
            if (!block.hasRemaining()) {
                pool.submit(new Block(block.flip()));
                block = ByteBuffer.allocate(BLOCK_SIZE);
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (isClosed) {
            return;
        }
        isClosed = true;
        try (out;
                pool) {
            pool.submit(new Block(block.flip()));
            pool.drain();
            ByteBuffer end = ByteBuffer.allocate(EMPTY_LAST_BLOCK.length + 2 * Integer.BYTES);
            end.order(ByteOrder.LITTLE_ENDIAN).put(EMPTY_LAST_BLOCK);
            out.write(end.putInt((int) checksum.getValue()).putInt(size).array());
        }
    }

    private final class Block implements OrderedPool.Task {
        private final ByteBuffer plain;
        private final ByteSink packed = new ByteSink();

        Block(ByteBuffer plain) {
            this.plain = plain;
        }

        /** A flush ends the block on a whole byte, so that the next can follow it. */
        @Override
        public void work(int worker) {
            Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
            deflater.setInput(plain);
            int room = BLOCK_SIZE / 2;
            for (int count = room; count == room; packed.setSize(packed.size() + count)) {
                count = deflater.deflate(packed.reserve(room), packed.size(), room, Deflater.SYNC_FLUSH);
            }
            deflater.end();
        }

        @Override
        public void finish() throws IOException {
            packed.writeTo(out);
        }
    }
}
