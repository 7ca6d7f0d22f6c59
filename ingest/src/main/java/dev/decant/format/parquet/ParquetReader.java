package dev.decant.format.parquet;

import dev.decant.duck.DuckChunks;
import dev.decant.duck.DuckDb;
import dev.decant.duck.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Input;
import dev.decant.json.Keys;
import dev.decant.options.ReadOptions;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.RowBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet file in order, as {@link ParquetRows}. A row's number stands for its line. */
public final class ParquetReader implements ChunkReader {
    private final Place place;
    private final Path original;
    private final DuckDb duck;
    private final List<ParquetColumn> columns;
    private final long rows;
    private final Keys keys;
    private final List<String> names;
    private final List<ColumnType> types = new ArrayList<>();
    private final Queue<RowBatch> recycled = new ConcurrentLinkedQueue<>();
    private Path path;
    private @Nullable DuckChunks chunks;
    private long rowsRead;

    public ParquetReader(Input input, ReadOptions options) throws IOException {
        place = input.place();
        original = input.file();
        path = original;
        duck = DuckDb.openForScans();
        try {
            List<Column> stored = describe();
            ParquetFile file = new ParquetFile(path);
            check(file, stored.size(), options);
            if (file.needsCopy()) {
                path = Files.createTempFile("decant-", ".parquet");
                file.copyTo(path);
                stored = describe();
            }
            columns = file.columns(stored);
            rows = file.rows();
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
        names = columns.stream().map(ParquetColumn::name).toList();
        keys = Keys.of(names);
        for (ParquetColumn column : columns) {
            types.add(column.isNested() ? ColumnType.JSON : column.carrier());
        }
    }

    public List<ParquetColumn> columns() {
        return columns;
    }

    /** Before the first chunk: gives a list, struct or map as text that casts back without loss, as JSON would not. */
    public void carryAsText(int column) {
        types.set(column, ColumnType.TEXT);
    }

    @Override
    public @Nullable Chunk next() {
        boolean first = chunks == null;
        RowBatch batch = recycled.poll();
        batch = batch != null ? batch : new RowBatch();
        try {
            chunks = chunks != null ? chunks : new DuckChunks(duck, query());
            batch.reset(rowsRead == 0 && !first ? 0 : chunks.next());
            for (int column = 0; column < types.size() && batch.rows() > 0; column++) {
                chunks.copy(column, batch.add(column, types.get(column)));
            }
        } catch (DecantException e) {
            throw unreadable(e);
        }
        rowsRead += batch.rows();
        if (batch.rows() == 0 && rowsRead != rows) {
            throw damaged("its footer counts " + rows + " rows, and it holds " + rowsRead, null);
        }
        return batch.rows() > 0 || first ? new ParquetRows(columns, names, keys, batch, recycled) : null;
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
    public void close() throws IOException {
        try (duck) {
            if (chunks != null) {
                chunks.close();
            }
        } finally {
            if (!path.equals(original)) {
                Files.delete(path);
            }
        }
    }

    private List<Column> describe() {
        try {
            return duck.describe("FROM " + Sql.readParquet(List.of(path))).columns();
        } catch (DecantException e) {
            throw unreadable(e);
        }
    }

    private void check(ParquetFile file, int width, ReadOptions options) throws IOException {
        if (width > options.maxColumns) {
            throw DecantException.badData(
                    place,
                    "the file has more than the limit of " + options.maxColumns + " columns",
                    "raise --max-columns if the table is really that wide");
        }
        if (file.unreadableColumn() != null) {
            throw DecantException.badData(
                    place,
                    "column " + file.unreadableColumn() + " holds nested decimals of more than 38 digits",
                    "export them as text, or as columns of their own");
        }
        String damage = file.damage();
        if (damage != null) {
            throw damaged(damage, null);
        }
    }

    private String query() {
        StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + Sql.readParquet(List.of(path)));
        for (int column = 0; column < types.size(); column++) {
            select.add(columns.get(column).select(column + 1, types.get(column)));
        }
        return select.toString();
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
