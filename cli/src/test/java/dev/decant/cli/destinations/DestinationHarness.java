package dev.decant.cli.destinations;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.duckdb.DuckDb;
import dev.decant.options.CommitOptions.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Loads tables at some destination, and reads them back. A subclass supplies the destination and a way to read it. */
abstract class DestinationHarness {
    @TempDir
    Path folder;

    private int files;

    /** The value of {@code --to}. */
    abstract String to();

    /** Something for DuckDB's FROM that holds a table's stored rows. Its values may be their text. */
    abstract String stored(String table) throws IOException;

    Decant decant() {
        return Decant.in(folder);
    }

    boolean honours(Mode mode) {
        return true;
    }

    /** Whether stored rows follow a new type, which files that are written once do not. */
    boolean editsRows() {
        return true;
    }

    /** Runs a load, and then forgets all that the machine knows of it. */
    final Decant.Result run(String table, String... arguments) {
        Decant.Result result = loadBy(decant(), table, arguments);
        if (!to().equals("warehouse")) {
            assertThat(folder.resolve("warehouse")).doesNotExist();
            decant().files().stream()
                    .filter(file -> file.startsWith(".decant/"))
                    .forEach(file ->
                            assertThat(folder.resolve(file).toFile().delete()).isTrue());
        }
        return result;
    }

    /** Loads a new file into the table {@code t}. */
    final Decant.Result load(String csv, String... options) {
        decant().write(++files + ".csv", csv);
        return run(
                "t",
                Stream.concat(Stream.of(files + ".csv"), Stream.of(options)).toArray(String[]::new));
    }

    /** Sorted lines, with the cells between commas. */
    final List<String> rows(String table, String... cells) throws IOException {
        String line = Stream.of(cells)
                .map(cell -> "coalesce(CAST(" + cell + " AS text), 'NULL')")
                .collect(joining(" || ',' || "));
        try (DuckDb duck = DuckDb.open()) {
            return duck.list("SELECT " + line + " FROM " + stored(table) + " ORDER BY 1", row -> row.getString(1));
        }
    }

    final Decant.Result loadBy(Decant decant, String table, String... arguments) {
        return decant.load(
                table,
                Stream.concat(Stream.of(arguments), Stream.of("--to", to())).toArray(String[]::new));
    }
}
