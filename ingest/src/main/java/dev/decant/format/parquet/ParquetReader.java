package dev.decant.format.parquet;

import dev.decant.duckdb.DuckChunks;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Input;
import dev.decant.format.table.Header;
import dev.decant.json.Keys;
import dev.decant.options.ReadOptions;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.RowBatch;
import dev.decant.scratch.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet file in order, as {@link ParquetRows}. A row's number stands for its line. */
public final class ParquetReader implements ChunkReader {
    private final Place place;
    private final Scratch scratch = Scratch.create();
    private final ParquetFile file;
    private final DuckDb duck;
    private final List<ParquetColumn> columns;

    private final Keys keys;
    private final List<String> names;
    private final Queue<RowBatch> recycled = new ConcurrentLinkedQueue<>();

    private Predicate<String> needed = name -> true;
    private Scan scan = new Scan(List.of());
    private Path path;
    private @Nullable DuckChunks chunks;
    private long rowsRead;

    public ParquetReader(Input input, ReadOptions options) throws IOException {
        place = input.place();
        path = input.file();
        duck = DuckDb.openForScans();
        try {
            List<Column> stored = describe();
            file = new ParquetFile(path);
            Header.checkWidth(file.fields().size(), place, options);
            if (file.needsCopy()) {
                path = scratch.newFile();
                file.copyTo(path);
                stored = describe();
            }
            columns = columnsOf(file.fields(), stored);

        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
        names = columns.stream().map(ParquetColumn::name).toList();
        keys = Keys.of(names);
    }

    public List<ParquetColumn> columns() {
        return columns;
    }

    @Override
    public void needOnly(Predicate<String> test) {
        needed = test;
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        boolean first = chunks == null;
        String damage = first ? file.damage(column -> true) : null;
        if (damage != null) {
            throw damaged(damage, null);
        }
        RowBatch batch = recycled.poll();
        batch = batch != null ? batch : new RowBatch();
        try {
            if (chunks == null) {
                scan = new Scan(columns.stream()
                        .map(column -> needed.test(column.name()) ? column : column.unread())
                        .toList());
                chunks = new DuckChunks(duck, scan.select() + from(), scan.types);
            }
            chunks.read(batch);
        } catch (DecantException e) {
            throw unreadable(e);
        }
        rowsRead += batch.rows();
        if (batch.rows() == 0 && rowsRead != file.rows()) {
            throw damaged("its footer counts " + file.rows() + " rows, and it holds " + rowsRead, null);
        }
        return batch.rows() > 0 || first ? new ParquetRows(scan, names, keys, batch, recycled) : null;
    }

    @Override
    public boolean hasOneHeader() {
        return true;
    }

    @Override
    public String description() {
        return "Parquet";
    }

    @Override
    public void close() {
        try (scratch;
                duck) {
            if (chunks != null) {
                chunks.close();
            }
        }
    }

    private List<Column> describe() {
        try {
            return duck.describe(from()).columns();
        } catch (DecantException e) {
            throw unreadable(e);
        }
    }

    private String from() {
        return " FROM " + Sql.readParquet(List.of(path));
    }

    private List<ParquetColumn> columnsOf(List<ParquetFile.Field> fields, List<Column> stored) {
        List<ParquetColumn> found = new ArrayList<>();
        for (ParquetFile.Field field : fields) {
            ColumnType type = stored.get(found.size()).type();

            if (type.isNested() && field.holdsWideDecimals()) {
                throw DecantException.badData(
                        place,
                        "column " + field.name() + " holds nested decimals of more than 38 digits",
                        "export them as text, or as columns of their own");
            }
            found.add(new ParquetColumn(field, type, "#" + (found.size() + 1)));
        }
        return found;
    }

    private DecantException unreadable(DecantException cause) {
        String detail = cause.reason().lines().findFirst().orElse("");
        return damaged(detail.replace(path.toAbsolutePath().toString(), place.name()), cause);
    }

    private DecantException damaged(String detail, @Nullable Throwable cause) {
        return new DecantException(
                Failure.BAD_DATA,
                place,
                "the Parquet file is cut off or damaged (" + detail + ")",
                "download or export it again",
                cause);
    }
}
