package dev.decant.schema;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** The columns of a table, in order. */
public record Schema(List<Column> columns) implements Serializable {
    public static final Schema EMPTY = new Schema(List.of());

    public Schema {
        columns = List.copyOf(columns);
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** The column that an option means, by its name in the table or in the input. */
    public Optional<Column> find(String spelling) {
        String name = ColumnNames.normalize(spelling);
        return columns.stream()
                .filter(column -> column.name().equals(spelling))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> column.source().isKey(spelling))
                        .findFirst())
                .or(() -> columns.stream()
                        .filter(column -> column.name().equals(name))
                        .findFirst());
    }

    /** Whether another has columns of the same names and types, in the same order. */
    public boolean hasColumnsOf(Schema other) {
        return names().equals(other.names()) && types().equals(other.types());
    }

    private List<ColumnType> types() {
        return columns.stream().map(Column::type).toList();
    }
}
