package dev.decant.schema;

import java.io.Serializable;

/**
 * A column of a table, with what the table remembers about it. A destination stores every field.
 *
 * @param name its name in the table
 * @param source the key or header that first filled it, as the input spelled it
 * @param reading how its numbers or dates are written, where values have settled that; opaque, and empty if not
 * @param filled false while it has held only nulls, blanks and {@link NullWords}, so that its type is a placeholder
 *     that any other may replace, which makes them all null
 */
public record Column(String name, ColumnType type, SourcePath source, String reading, boolean filled)
        implements Serializable {

    /** A column whose type is given, as those of a query are. */
    public static Column of(String name, ColumnType type) {
        return new Column(name, type, SourcePath.of(name), "", true);
    }

    /** Whether {@code tag} has added it, rather than an input. */
    public boolean isTag() {
        return source.isTag();
    }

    public Column withType(ColumnType newType) {
        return new Column(name, newType, source, reading, true);
    }
}
