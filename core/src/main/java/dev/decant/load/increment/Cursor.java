package dev.decant.load.increment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.source.database.Watermark;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How far one origin has been read. The table's record keeps it as text.
 *
 * @param mark the highest value, unless open transactions have held it back
 * @param floor where the next read begins
 * @param columns those that the digests cover
 * @param seen for each loaded row that the next read will give again, a digest of its values and one of its identity
 * @param shape stands for the columns that a database's table had; empty where they are not known
 */
record Cursor(
        @Nullable Watermark mark, @Nullable Watermark floor, List<String> columns, ByteBuffer seen, String shape) {
    static Cursor parse(String text) {
        String[] parts = text.split(" ", -1);
        return new Cursor(
                Watermark.tryParse(parts[0]),
                Watermark.tryParse(parts[1]),
                parts[2].isEmpty() ? List.of() : List.of(parts[2].split(",", -1)),
                ByteBuffer.wrap(Base64.getDecoder().decode(parts[3])),
                parts.length > 4 ? parts[4] : "");
    }

    @Override
    public String toString() {
        return String.join(
                        " ",
                        Objects.toString(mark, ""),
                        Objects.toString(floor, ""),
                        String.join(",", columns),
                        new String(Base64.getEncoder().encode(seen.duplicate()).array(), UTF_8))
                + (shape.isEmpty() ? "" : " " + shape);
    }
}
