package dev.decant.format.xls;

import java.io.IOException;

/** Reads texts that follow each other from a field of a record on, and through the records that continue it. */
final class XlsTexts {
    private static final int WIDE = 1;
    private static final int HAS_PRONUNCIATION = 4;
    private static final int HAS_RUNS = 8;
    private static final int RUN_BYTES = 4;

    private final XlsRecords records;
    private int record;
    private int field;

    XlsTexts(XlsRecords records, int record, int field) {
        this.records = records;
        this.record = record;
        this.field = field;
    }

    boolean hasNext() {
        return field < records.length(record) || isContinued();
    }

    /** One that starts with two bytes of length. */
    String next() throws IOException {
        return next(number(Short.BYTES));
    }

    /** Where a record ends among a text's characters, the next says anew whether each takes one byte or two. */
    String next(int length) throws IOException {
        if (length == 0 && field == records.length(record)) {
            return "";
        }
        int flags = number(1);
        long trailing = (flags & HAS_RUNS) == 0 ? 0 : (long) RUN_BYTES * number(Short.BYTES);
        trailing += (flags & HAS_PRONUNCIATION) == 0 ? 0 : Integer.toUnsignedLong(number(Integer.BYTES));
        char[] text = new char[length];
        for (int index = 0; index < length; index++) {
            flags = field == records.length(record) ? number(1) : flags;
            boolean isWide = (flags & WIDE) != 0;
            text[index] = (char) (isWide ? records.shortAt(record, field) : records.byteAt(record, field));
            field += isWide ? 2 : 1;
        }
        for (; trailing > 0; trailing--) {
            number(1);
        }
        return new String(text);
    }

    private int number(int bytes) throws IOException {
        int number = 0;
        for (int index = 0; index < bytes; index++) {
            while (field == records.length(record) && isContinued()) {
                record = records.next(record);
                field = 0;
            }
            number |= records.byteAt(record, field++) << (Byte.SIZE * index);
        }
        return number;
    }

    private boolean isContinued() {
        int next = records.next(record);
        return records.has(next) && records.type(next) == XlsRecords.CONTINUE;
    }
}
