package dev.decant.format.xlsx;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Input;
import dev.decant.format.table.Header;
import dev.decant.format.table.SampleRow;
import dev.decant.format.table.Table;
import dev.decant.format.table.TableFinder;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import dev.decant.report.Reporter;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** Streams one sheet of a workbook. Only the workbook's shared strings are held in memory. */
public final class XlsxReader implements ChunkReader {
    private static final int CELLS_PER_CHUNK = 1 << 14;

    private final ReadableWorkbook workbook;
    private final Place input;
    private final Reporter reporter;
    private final TableFinder finder;
    private final int maxRecordSize;
    private final String sheetName;
    private final SheetRows rows;
    private final List<SheetRow> tail = new ArrayList<>();
    private @Nullable Table table;
    private Keys keys = Keys.EMPTY;

    /** The rows of data that were read to find the table, until they are handed on. */
    private @Nullable List<SheetRow> sampled;

    private long nextLine = 1;

    private XlsxReader(ReadableWorkbook workbook, Place input, ReadOptions options, Reporter reporter)
            throws IOException {
        this.workbook = workbook;
        this.input = input;
        this.reporter = reporter;
        this.maxRecordSize = options.maxRecordSize;
        this.finder = new TableFinder(input, options, reporter);
        CellValues values = new CellValues(workbook.isDate1904(), options);
        List<Sheet> sheets = workbook.getSheets().toList();
        Sheet sheet = options.sheet == null
                ? SheetChoice.best(sheets, values, input, reporter)
                : SheetChoice.named(options.sheet, sheets, input);
        this.sheetName = sheet.getName();
        this.rows = new SheetRows(sheet, values, options);
        List<SheetRow> sample = rows.next(TableFinder.SAMPLE_ROWS);
        int width = 0;
        for (SheetRow row : sample) {
            width = Math.max(width, row.cells().size());
            Header.checkWidth(width, input.at(row.number()), options);
        }
        if (!sample.isEmpty()) {
            Table found = finder.find(asText(sample, width));
            table = found;
            keys = Keys.of(found.names());
            sampled = sample.stream()
                    .filter(row -> row.number() >= found.dataLine())
                    .toList();
        }
    }

    public static ChunkReader open(Input input, ReadOptions options, Reporter reporter) throws IOException {
        File file = input.file().toFile();
        ReadableWorkbook workbook = null;
        try {
            workbook = new ReadableWorkbook(file, new ReadingOptions(true, false));
            return new XlsxReader(workbook, input.place(), options, reporter);
        } catch (IOException | RuntimeException e) {
            if (workbook != null) {
                workbook.close();
            }
            throw explain(e, input.place());
        }
    }

    @Override
    public @Nullable Chunk next() {
        if (table == null) {
            return null;
        }
        List<SheetRow> batch = sampled == null ? read(1 + CELLS_PER_CHUNK / table.rowWidth()) : sampled;
        if (batch.isEmpty() && sampled == null) {
            reviewEnd(table);
            return null;
        }
        sampled = null;
        batch.forEach(this::checkSize);
        tail.addAll(batch);
        tail.subList(0, Math.max(0, tail.size() - TableFinder.TAIL_ROWS)).clear();
        long firstLine = nextLine;
        nextLine = batch.isEmpty() ? nextLine : batch.get(batch.size() - 1).number() + 1;
        long gaps = nextLine - Math.max(firstLine, table.dataLine()) - batch.size();
        return new SheetChunk(batch, table, keys, firstLine, rows.hasDropped() ? 0 : (int) Math.max(0, gaps));
    }

    @Override
    public boolean hasOneHeader() {
        return true;
    }

    @Override
    public String description() {
        String sheet = "xlsx, sheet \"" + sheetName + "\", ";
        if (table == null) {
            return sheet + "empty";
        }
        return sheet + (table.hasHeader() ? "header in row " + table.first().line() : "no header");
    }

    @Override
    public void close() throws IOException {
        try (workbook) {
            rows.close();
        }
    }

    private List<SheetRow> read(int count) {
        try {
            return rows.next(count);
        } catch (RuntimeException e) {
            throw explain(e, input);
        }
    }

    private void checkSize(SheetRow row) {
        long size = 0;
        for (Value cell : row.cells()) {
            size += cell instanceof JsonString text ? text.end() - text.start() : 0;
        }
        if (size > maxRecordSize) {
            throw DecantException.badData(
                    input.at(row.number()),
                    "the row is larger than the limit of " + maxRecordSize + " bytes",
                    "raise --max-record-size");
        }
    }

    private void reviewEnd(Table found) {
        finder.reviewTail(found, asText(tail, found.rowWidth()));
        if (rows.lacksResults()) {
            reporter.warn(
                    input,
                    "no formula in the sheet has a saved result, so their cells are read as null",
                    "open the workbook in a spreadsheet program and save it again");
        }
    }

    private static List<SampleRow> asText(List<SheetRow> rows, int width) {
        return rows.stream().map(row -> row.sample(width)).toList();
    }

    /** The library reports a damaged workbook by whichever unchecked exception it runs into. */
    private static DecantException explain(Exception problem, Place input) {
        if (problem instanceof DecantException explained) {
            return explained;
        }
        String detail = problem.getMessage() == null
                ? ""
                : " (" + problem.getMessage().lines().findFirst().orElse("") + ")";
        return new DecantException(
                Failure.BAD_DATA,
                input,
                "this cannot be read as an .xlsx workbook" + detail,
                "open it in a spreadsheet program, and save it again as .xlsx or CSV",
                problem);
    }
}
