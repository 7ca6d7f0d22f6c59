package dev.decant.source.database;

import dev.decant.report.Reporter;
import java.io.IOException;
import java.util.List;

/** A database to read from. Each call has connections of its own, which can write nothing. */
public interface Database {
    /** Its address, free of secrets. */
    String name();

    /** Its tables and views, by name. */
    List<Relation> relations();

    /** The columns of a table's primary key; none if it has none. */
    List<String> primaryKey(Relation table);

    /** Writes the extracts that a read asks for, from one snapshot. */
    WatermarkLimit read(ReadRequest read, Reporter reporter) throws IOException;
}
