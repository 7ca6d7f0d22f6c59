package dev.decant.format.xls;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The container of Office's old files (MS-CFB). A stream is a chain of sectors, and a table gives each sector's next.
 * Short streams are chains of smaller sectors, inside one stream that the root owns.
 */
final class CompoundFile {
    // The header's fields.
    private static final int SECTOR_SHIFT = 0x1E;
    private static final int TABLE_SECTOR_COUNT = 0x2C;
    private static final int DIRECTORY = 0x30;
    private static final int SHORT_TABLE = 0x3C;
    private static final int FURTHER_TABLE_SECTORS = 0x44;
    private static final int TABLE_SECTORS = 0x4C;
    private static final int HEADER_BYTES = 512;

    // Those of an entry in the directory, which start with its name.
    private static final int NAME_LENGTH = 0x40;
    private static final int LEFT = 0x44;
    private static final int RIGHT = 0x48;
    private static final int CHILD = 0x4C;
    private static final int START = 0x74;
    private static final int SIZE = 0x78;
    private static final int ENTRY_BYTES = 128;

    private static final int SHORT_SECTOR_BYTES = 64;
    private static final int SHORTEST_LONG_STREAM = 4096;

    private final RandomAccessFile file;
    private final ByteBuffer header;
    private final int sectorBytes;
    private final int sectorCount;
    private final int[] table;
    private final ByteBuffer directory;
    private final Map<String, Integer> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    CompoundFile(RandomAccessFile file) throws IOException {
        this.file = file;
        byte[] start = new byte[HEADER_BYTES];
        file.readFully(start);
        header = wrap(start);
        int shift = header.getShort(SECTOR_SHIFT);
        if (shift != 9 && shift != 12) {
            throw damaged();
        }
        sectorBytes = 1 << shift;
        sectorCount = Math.toIntExact((file.length() - 1) / sectorBytes);
        table = asTable(read(tableSectors()));
        directory = wrap(read(chain(table, header.getInt(DIRECTORY))));
        listTop();
    }

    boolean has(String name) {
        return entries.containsKey(name);
    }

    /** The stream of a name at the top level, below which lie embedded documents; null if there is none. */
    byte @Nullable [] stream(String name) throws IOException {
        Integer entry = entries.get(name);
        if (entry == null) {
            return null;
        }
        int start = directory.getInt(entry + START);
        int size = directory.getInt(entry + SIZE);
        if (Integer.compareUnsigned(size, SHORTEST_LONG_STREAM) >= 0) {
            return read(chain(table, start), size);
        }
        byte[] all = read(chain(table, directory.getInt(START)), directory.getInt(SIZE));
        int[] sectors = chain(asTable(read(chain(table, header.getInt(SHORT_TABLE)))), start);
        byte[] bytes = new byte[size];
        for (int at = 0; at < size; at += SHORT_SECTOR_BYTES) {
            int count = Math.min(SHORT_SECTOR_BYTES, size - at);
            int index = at / SHORT_SECTOR_BYTES;
            if (index >= sectors.length || (long) sectors[index] * SHORT_SECTOR_BYTES + count > all.length) {
                throw damaged();
            }
            System.arraycopy(all, sectors[index] * SHORT_SECTOR_BYTES, bytes, at, count);
        }
        return bytes;
    }

    /** The header lists the first of them. Sectors list the rest, and each ends with the number of the next. */
    private int[] tableSectors() throws IOException {
        int count = header.getInt(TABLE_SECTOR_COUNT);
        if (count < 0 || count > sectorCount) {
            throw damaged();
        }
        int[] sectors = new int[count];
        ByteBuffer list = header.duplicate().order(ByteOrder.LITTLE_ENDIAN).position(TABLE_SECTORS);
        int next = header.getInt(FURTHER_TABLE_SECTORS);
        for (int index = 0; index < count; index++) {
            if (!list.hasRemaining()) {
                list = wrap(read(new int[] {next}));
                next = list.getInt(sectorBytes - Integer.BYTES);
                list.limit(sectorBytes - Integer.BYTES);
            }
            sectors[index] = list.getInt();
        }
        return sectors;
    }

    /** The root is the first entry, and its children form a tree. */
    private void listTop() throws IOException {
        BitSet seen = new BitSet();
        Deque<Integer> pending = new ArrayDeque<>();
        pending.add(directory.limit() == 0 ? -1 : directory.getInt(CHILD));
        while (!pending.isEmpty()) {
            int index = pending.remove();
            if (index >= directory.limit() / ENTRY_BYTES) {
                throw damaged();
            } else if (index >= 0 && !seen.get(index)) {
                seen.set(index);
                int entry = index * ENTRY_BYTES;
                int length = Math.max(0, Math.min(NAME_LENGTH, directory.getShort(entry + NAME_LENGTH)) - 2);
                entries.put(UTF_16LE.decode(directory.slice(entry, length)).toString(), entry);
                pending.add(directory.getInt(entry + LEFT));
                pending.add(directory.getInt(entry + RIGHT));
            }
        }
    }

    /** Any negative number ends a chain, and one that outgrows its table is a loop. */
    private static int[] chain(int[] nexts, int start) throws IOException {
        int[] sectors = new int[nexts.length];
        int count = 0;
        for (int sector = start; sector >= 0; sector = nexts[sector]) {
            if (sector >= nexts.length || count == nexts.length) {
                throw damaged();
            }
            sectors[count++] = sector;
        }
        return Arrays.copyOf(sectors, count);
    }

    private byte[] read(int[] sectors) throws IOException {
        return read(sectors, (long) sectors.length * sectorBytes);
    }

    /** Sectors that lie side by side, as nearly all do, are read at once. */
    private byte[] read(int[] sectors, long size) throws IOException {
        if (size < 0 || size > (long) sectors.length * sectorBytes || size > file.length()) {
            throw damaged();
        }
        byte[] bytes = new byte[Math.toIntExact(size)];
        for (int index = 0, at = 0; at < size; ) {
            int first = index++;
            while (index < sectors.length && sectors[index] == sectors[index - 1] + 1) {
                index++;
            }
            long position = (sectors[first] + 1L) * sectorBytes;
            int count = (int) Math.min(size - at, (long) (index - first) * sectorBytes);
            if (sectors[first] < 0 || position + count > file.length()) {
                throw damaged();
            }
            file.seek(position);
            file.readFully(bytes, at, count);
            at += count;
        }
        return bytes;
    }

    private static int[] asTable(byte[] bytes) {
        int[] numbers = new int[bytes.length / Integer.BYTES];
        wrap(bytes).asIntBuffer().get(numbers);
        return numbers;
    }

    private static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static IOException damaged() {
        return new IOException("it is damaged or cut off");
    }
}
