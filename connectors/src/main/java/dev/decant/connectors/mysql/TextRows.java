package dev.decant.connectors.mysql;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ExtractWriter;
import dev.decant.source.extract.RowBuffer;
import dev.decant.source.extract.ValueEncoding;
import java.io.IOException;
import java.lang.reflect.Field;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.mariadb.jdbc.client.ReadableByteBuf;
import org.mariadb.jdbc.client.result.Result;

/**
 * Takes the rows of a result as the server has sent them: each value as text, after its length. The driver's getters
 * would shift, round or refuse some dates and decimals.
 */
final class TextRows {
    /** A first byte below this is the length itself. */
    private static final int NULL = 0xFB;

    private static final int TWO_BYTES = 0xFC;
    private static final int THREE_BYTES = 0xFD;

    private TextRows() {}

    static void copy(ResultSet result, List<ExtractColumn> columns, ExtractWriter writer)
            throws SQLException, IOException {
        ValueEncoding[] encodings = columns.stream().map(ExtractColumn::wire).toArray(ValueEncoding[]::new);
        ReadableByteBuf row = rowOf(result);
        RowBuffer rows = new RowBuffer();
        while (result.next()) {
            copy(row.buf(), encodings, rows);
            writer.writeIfFull(rows);
        }
        writer.write(rows);
    }

    private static void copy(byte[] row, ValueEncoding[] encodings, RowBuffer target) {
        target.addRow();
        int at = 0;
        for (ValueEncoding encoding : encodings) {
            int length = row[at++] & 0xFF;
            if (length == NULL) {
                target.addNull();
                continue;
            } else if (length > NULL) {
                int width = length == TWO_BYTES ? 2 : length == THREE_BYTES ? 3 : Long.BYTES;
                length = littleEndian(row, at, width);
                at += width;
            }
            if (encoding == ValueEncoding.INTEGER) {
                target.add(integer(row, at, at + length));
            } else if (encoding == ValueEncoding.FLOAT || encoding == ValueEncoding.SINGLE) {
                target.add(Double.doubleToRawLongBits(JavaDoubleParser.parseDouble(row, at, length)));
            } else {
                target.add(row, at, length);
            }
            at += length;
        }
    }

    private static int littleEndian(byte[] bytes, int at, int width) {
        int number = 0;
        for (int index = at + width - 1; index >= at; index--) {
            number = number << Byte.SIZE | (bytes[index] & 0xFF);
        }
        return number;
    }

    private static long integer(byte[] text, int start, int end) {
        boolean isNegative = text[start] == '-';
        long number = 0;
        for (int at = isNegative ? start + 1 : start; at < end; at++) {
            number = number * 10 + text[at] - '0';
        }
        return isNegative ? -number : number;
    }

    /** The driver keeps each row in turn in this buffer. */
    private static ReadableByteBuf rowOf(ResultSet result) {
        try {
            Field row = Result.class.getDeclaredField("rowBuf");
            row.setAccessible(true);
            return (ReadableByteBuf) row.get(result);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("MariaDB's driver has changed", e);
        }
    }
}
