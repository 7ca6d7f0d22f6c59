package dev.decant.connectors.xls;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.util.LittleEndian;
import org.apache.poi.util.LittleEndianByteArrayInputStream;

/** A workbook's records, each known by its offset: two bytes of type, two of length, and its fields. */
final class XlsRecords {
    static final int HEADER_BYTES = 4;

    private final byte[] bytes;

    XlsRecords(byte[] bytes) {
        this.bytes = bytes;
    }

    boolean has(int record) {
        return record <= bytes.length - HEADER_BYTES;
    }

    short type(int record) {
        return LittleEndian.getShort(bytes, record);
    }

    int length(int record) {
        return LittleEndian.getUShort(bytes, record + 2);
    }

    int next(int record) {
        return record + HEADER_BYTES + length(record);
    }

    int shortAt(int record, int field) throws IOException {
        return LittleEndian.getUShort(bytes, offset(record, field, Short.BYTES));
    }

    int intAt(int record, int field) throws IOException {
        return LittleEndian.getInt(bytes, offset(record, field, Integer.BYTES));
    }

    double doubleAt(int record, int field) throws IOException {
        return LittleEndian.getDouble(bytes, offset(record, field, Double.BYTES));
    }

    /** For one of POI's classes to read the record, and those that continue it. */
    RecordInputStream open(int record) {
        RecordInputStream stream =
                new RecordInputStream(new LittleEndianByteArrayInputStream(bytes, record, bytes.length - record));
        stream.nextRecord();
        return stream;
    }

    /** A workbook that is only protected from changes is encrypted under a password that every program knows. */
    XlsRecords decrypted() {
        ByteArrayOutputStream plain = new ByteArrayOutputStream(bytes.length);
        RecordFactoryInputStream records = new RecordFactoryInputStream(new ByteArrayInputStream(bytes), false);
        for (Record record = records.nextRecord(); record != null; record = records.nextRecord()) {
            plain.writeBytes(record.serialize());
        }
        return new XlsRecords(plain.toByteArray());
    }

    private int offset(int record, int field, int size) throws IOException {
        if (field + size > length(record)) {
            throw new IOException("a record is too short");
        }
        return record + HEADER_BYTES + field;
    }
}
