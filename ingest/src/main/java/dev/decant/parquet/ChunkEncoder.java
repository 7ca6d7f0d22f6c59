package dev.decant.parquet;

import dev.decant.json.ByteSink;
import dev.decant.json.Words;
import dev.decant.schema.ColumnType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.xerial.snappy.Snappy;

/** Encodes one column of a row group as a data page, after a dictionary page where that pays. One thread uses it. */
final class ChunkEncoder {
    static final int PLAIN = 0;
    static final int RUN_LENGTHS = 3;
    static final int DICTIONARY = 8;

    private static final int DATA_PAGE = 0;
    private static final int DICTIONARY_PAGE = 2;
    private static final int LOOKUP_BLOCK = 4096;
    private static final int LARGEST_KEPT_BUFFER = 16 << 20;

    /** A column's pages, ready for the file. */
    record Encoded(ByteBuffer pages, ChunkLayout layout) {}

    private final ColumnValues column = new ColumnValues();
    private final Dictionary dictionary = new Dictionary();
    private final BytesEncoder bytesEncoder = new BytesEncoder();
    private int[] indexes = new int[0];
    private ByteSink page = new ByteSink();
    private ByteSink compressed = new ByteSink();

    /** The pages of a column of nulls, which are the same in every type. */
    Encoded encodeNulls(int rows) throws IOException {
        ByteSink pages = new ByteSink(64);
        page.clear();
        writeLevels(rows, 0);
        int rawSize = writePage(DATA_PAGE, rows, PLAIN, pages);
        return finish(pages, rawSize, 0, new Statistics().toThrift(rows));
    }

    Encoded encode(List<Slice> slices, int rows, int slot) throws IOException {
        column.gather(slices, rows, slot);
        ColumnType type = column.type;
        if (type == null) {
            return encodeNulls(rows);
        }
        if (indexes.length < rows) {
            indexes = new int[column.values.length];
        }
        Storage storage = Storage.of(type);
        Statistics statistics = new Statistics();
        ByteSink pages = new ByteSink(0);
        page.clear();
        boolean indexed = writeDictionary(storage, statistics);
        int rawSize = indexed ? writePage(DICTIONARY_PAGE, dictionary.size(), PLAIN, pages) : 0;
        int dictionarySize = pages.size();
        page.clear();
        writeLevels(rows, column.count);
        if (indexed) {
            int width = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(dictionary.size() - 1));
            page.append(width);
            RunLengths.encode(indexes, column.count, width, page);
        } else {
            writePlain(storage, statistics);
        }
        rawSize += writePage(DATA_PAGE, rows, indexed ? DICTIONARY : PLAIN, pages);
        return finish(pages, rawSize, dictionarySize, statistics.toThrift(rows - column.count));
    }

    private boolean writeDictionary(Storage storage, Statistics statistics) {
        dictionary.clear();
        if (storage == Storage.BOOLEAN) {
            return false;
        }
        if (isBytes(storage)) {
            boolean written = bytesEncoder.writeDictionary(column, storage, dictionary, indexes, page);
            if (written) {
                statistics.takeBytes(storage, page, 0);
            }
            return written;
        }
        for (int from = 0; from < column.count; from += LOOKUP_BLOCK) {
            int to = Math.min(column.count, from + LOOKUP_BLOCK);
            dictionary.lookUp(column.values, from, to, indexes);
            if (!dictionary.isPromising(to, column.count)) {
                return false;
            }
        }
        writeNumbers(storage, dictionary.entries(), dictionary.size(), statistics);
        return true;
    }

    private void writePlain(Storage storage, Statistics statistics) {
        if (isBytes(storage)) {
            int start = page.size();
            BytesEncoder.writePlain(column, storage, page);
            statistics.takeBytes(storage, page, start);
        } else {
            writeNumbers(storage, column.values, column.count, statistics);
        }
    }

    private void writeNumbers(Storage storage, long[] values, int count, Statistics statistics) {
        statistics.takeNumbers(storage, values, count);
        if (storage == Storage.BOOLEAN) {
            for (int index = 0; index < count; index++) {
                indexes[index] = (int) values[index];
            }
            RunLengths.pack(indexes, 0, count, 1, page);
            return;
        }
        int width = storage == Storage.INT32 ? Integer.BYTES : Long.BYTES;
        byte[] bytes = page.reserve(count * width + Long.BYTES);
        int start = page.size();
        for (int index = 0; index < count; index++) {
            Words.write(bytes, start + index * width, values[index]);
        }
        page.setSize(start + count * width);
    }

    /** Starts the page with which rows have a value, after the length of that. */
    private void writeLevels(int rows, int present) {
        page.reserve(Integer.BYTES);
        page.setSize(Integer.BYTES);
        if (present == 0 || present == rows) {
            RunLengths.writeRun(Math.min(present, 1), rows, 1, page);
        } else {
            RunLengths.encode(column.levels(), rows, 1, page);
        }
        ByteBuffer.wrap(page.bytes()).order(ByteOrder.LITTLE_ENDIAN).putInt(page.size() - Integer.BYTES);
    }

    /** Appends a {@code PageHeader} and the compressed page, and gives their size without compression. */
    private int writePage(int pageType, int count, int encoding, ByteSink pages) throws IOException {
        byte[] body = compressed.reserve(Snappy.maxCompressedLength(page.size()));
        int size = Snappy.compress(page.bytes(), 0, page.size(), body, 0);
        int start = pages.size();
        Thrift header =
                new Thrift(pages).int32(1, pageType).int32(2, page.size()).int32(3, size);
        if (pageType == DICTIONARY_PAGE) {
            header.struct(7).int32(1, count).int32(2, encoding).end();
        } else {
            header.struct(5)
                    .int32(1, count)
                    .int32(2, encoding)
                    .int32(3, RUN_LENGTHS)
                    .int32(4, RUN_LENGTHS)
                    .end();
        }
        header.end();
        int rawSize = pages.size() - start + page.size();
        pages.append(body, 0, size);
        return rawSize;
    }

    private Encoded finish(ByteSink pages, int rawSize, int dictionarySize, byte[] statistics) {
        column.segments.clear();
        if (page.bytes().length > LARGEST_KEPT_BUFFER) {
            page = new ByteSink();
            compressed = new ByteSink();
        }
        return new Encoded(
                ByteBuffer.wrap(pages.bytes(), 0, pages.size()),
                new ChunkLayout(pages.size(), rawSize, dictionarySize, statistics));
    }

    private static boolean isBytes(Storage storage) {
        return storage == Storage.BYTES || storage == Storage.SIXTEEN_BYTES;
    }
}
