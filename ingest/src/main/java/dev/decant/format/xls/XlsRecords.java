package dev.decant.format.xls;

import java.io.IOException;

/** A workbook's records (MS-XLS), each known by its offset: two bytes of type, two of length, and its fields. */
final class XlsRecords {
    // The types of the whole workbook.
    static final int BEGIN = 0x809;
    static final int END = 0x0A;
    static final int CONTINUE = 0x3C;
    static final int PASSWORD = 0x2F;
    static final int SHEET = 0x85;
    static final int DATES_FROM_1904 = 0x22;
    static final int NUMBER_FORMAT = 0x41E;
    static final int CELL_STYLE = 0xE0;
    static final int CALCULATED = 0x1C1;
    static final int SHARED_TEXTS = 0xFC;

    // Those of cells.
    static final int NUMBER = 0x203;
    static final int SHORT_NUMBER = 0x27E;
    static final int SHORT_NUMBERS = 0xBD;
    static final int SHARED_TEXT = 0xFD;
    static final int TEXT = 0x204;
    static final int STYLED_TEXT = 0xD6;
    static final int BOOLEAN_OR_ERROR = 0x205;
    static final int FORMULA = 0x06;

    // Those that follow a formula.
    static final int SHARED_FORMULA = 0x4BC;
    static final int ARRAY_FORMULA = 0x221;
    static final int DATA_TABLE = 0x236;
    static final int FORMULA_TEXT = 0x207;

    private static final int HEADER_BYTES = 4;

    private final byte[] bytes;

    XlsRecords(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Whether a whole record starts here. */
    boolean has(int record) {
        return record <= bytes.length - HEADER_BYTES && next(record) <= bytes.length;
    }

    int type(int record) {
        return unsignedShort(record);
    }

    int length(int record) {
        return unsignedShort(record + 2);
    }

    int next(int record) {
        return record + HEADER_BYTES + length(record);
    }

    int byteAt(int record, int field) throws IOException {
        return bytes[offset(record, field, 1)] & 0xFF;
    }

    int shortAt(int record, int field) throws IOException {
        return unsignedShort(offset(record, field, Short.BYTES));
    }

    int intAt(int record, int field) throws IOException {
        return signedInt(offset(record, field, Integer.BYTES));
    }

    double doubleAt(int record, int field) throws IOException {
        int at = offset(record, field, Double.BYTES);
        return Double.longBitsToDouble(Integer.toUnsignedLong(signedInt(at)) | (long) signedInt(at + 4) << 32);
    }

    private int unsignedShort(int at) {
        return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8;
    }

    private int signedInt(int at) {
        return unsignedShort(at) | unsignedShort(at + 2) << 16;
    }

    private int offset(int record, int field, int size) throws IOException {
        if (field + size > length(record)) {
            throw new IOException("a record is too short");
        }
        return record + HEADER_BYTES + field;
    }
}
