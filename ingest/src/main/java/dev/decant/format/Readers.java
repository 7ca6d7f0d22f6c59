package dev.decant.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.decode.Decoder;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Input;
import dev.decant.format.extract.ExtractReader;
import dev.decant.format.html.HtmlBook;
import dev.decant.format.json.ElementsReader;
import dev.decant.format.parquet.ParquetReader;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.SheetChoice;
import dev.decant.format.sheet.SheetReader;
import dev.decant.format.sheet.SheetStack;
import dev.decant.format.text.LineFilter;
import dev.decant.format.text.TextReaders;
import dev.decant.format.xml.XmlReader;
import dev.decant.options.DecodeOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.ReadOptions.Format;
import dev.decant.options.UnpackOptions;
import dev.decant.report.Reporter;
import dev.decant.source.extract.ExtractWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens inputs for reading. Their bytes settle the format; a name only tips the balance where bytes leave it open. */
public final class Readers {
    private static final Set<String> COMPRESSION_ENDINGS = Set.of(UnpackOptions.COMPRESSION_ENDINGS.split("\\|"));
    private static final Set<String> JSON_ENDINGS = Set.of("json", "jsonl", "ndjson", "geojson");
    private static final Set<String> TEXT_ENDINGS = Set.of("csv", "tsv", "log");

    /** As in {@code app.log.gz}, {@code access_log} and the rotated {@code access.log.2} or {@code app.log-20240131}. */
    private static final Pattern LOG_NAME =
            Pattern.compile("(?is).*[._]log([-.][-\\d]+)?(\\.(" + UnpackOptions.COMPRESSION_ENDINGS + "))?");

    /** Only the first part of a split archive has a signature. */
    private static final Pattern LATER_VOLUME = Pattern.compile("(?is).*\\.(z\\d\\d|(zip|7z)\\.\\d{3})");

    /** A kind of file that is refused by name, since another encoding would read it as nonsense. */
    private record Foreign(String start, String what, String remedy) {}

    private static final int MOST_HEADER_ROWS = 9;
    private static final String EXPORT = "export it as Parquet or CSV";
    private static final List<Foreign> FOREIGN = List.of(
            new Foreign("%PDF-", "a PDF document", "get its table as CSV or .xlsx"),
            new Foreign(
                    "SQLite f",
                    "an SQLite database that is packed, piped or remote",
                    "save it as a file, and name that"),
            new Foreign("Obj\u0001", "an Avro file", EXPORT),
            new Foreign("ARROW1\0", "an Arrow or Feather file", EXPORT),
            new Foreign("\u0089HDF", "an HDF5 or NetCDF file", EXPORT),
            new Foreign("<stata_d", "a Stata file", EXPORT),
            new Foreign("$FL2@(#)", "an SPSS file", EXPORT));

    private final ReadOptions options;
    private final DecodeOptions decode;
    private final Reporter reporter;
    private final TextReaders texts;

    public Readers(ReadOptions options, DecodeOptions decode, Reporter reporter) {
        refuseBoth(options.header && options.noHeader, "--header and --no-header");
        refuseBoth(options.headerRows != null && options.noHeader, "--header-rows and --no-header");
        refuseBoth(options.quotes && options.noQuotes, "--quotes and --no-quotes");
        if (options.headerRows != null && (options.headerRows < 1 || options.headerRows > MOST_HEADER_ROWS)) {
            throw DecantException.usage(
                    "--header-rows takes a number from 1 to " + MOST_HEADER_ROWS,
                    "give --no-header if there is none, and --lines to skip titles");
        }
        refuseBoth(!options.widths.isEmpty() && options.delimiter != null, "--widths and --delimiter");
        refuseBoth(
                !options.widths.isEmpty() && (options.noQuotes || options.backslashQuotes),
                "--widths and the options for quotes");
        for (String width : options.widths) {
            if (!width.strip().matches("[1-9]\\d{0,8}")) {
                throw DecantException.usage(
                        "--widths takes numbers from 1 up, not '" + width + "'", "write them as in 8,20,6");
            }
        }
        if ("".equals(options.comment)) {
            throw DecantException.usage("--comment is empty", "quote its text, as in --comment '#'");
        }
        this.options = options;
        this.decode = decode;
        this.reporter = reporter;
        this.texts = new TextReaders(options, reporter);
    }

    private static void refuseBoth(boolean bothGiven, String flags) {
        if (bothGiven) {
            throw DecantException.usage(flags + " contradict each other", "give only one");
        }
    }

    /** Opens an input, reading as much of it as it takes to know its format and its header. */
    public ChunkReader open(Input input) throws IOException {
        return open(input, List.of());
    }

    /** The same, for a caller that looks at nothing in a JSON document but the elements of the array at a path. */
    public ChunkReader open(Input input, List<String> elementsPath) throws IOException {
        if (new String(input.head(), ISO_8859_1).startsWith(ExtractWriter.SIGNATURE)) {
            return new ExtractReader(input);
        }
        Format format = options.format != null ? options.format : binaryFormat(input);
        if (isWorkbook(format)) {
            return SheetStack.open(Workbooks.open(input, options), input.place(), options, reporter);
        }
        if (format == Format.PARQUET) {
            return parquet(input);
        }
        Place place = input.place();
        boolean isDecoded = Decoder.transcodes(input, decode);
        Head head = new Head(Decoder.utf8(input, decode));
        if (format != Format.LINES && !options.stripControls && head.isFullOfZeros()) {
            throw DecantException.badData(
                    place,
                    "this is full of zero bytes, so it is either not text or not UTF-8",
                    "if it is text, name its encoding, as in --encoding utf-16le");
        }
        refuseOutputFormat(head, place);
        refuseStrippingDelimiter(head, place);
        if (format == null && !options.widths.isEmpty()) {
            format = Format.CSV;
        }
        if (format == Format.HTML
                || (format == null && head.isHtml() && ending(place).matches("xlsx?"))) {
            return SheetStack.open(html(head, place), place, options, reporter);
        }
        if (format == null && head.isW3cLog()) {
            format = Format.W3C;
        }
        InputStream text = LineFilter.apply(head.stream(), place, options, format == Format.W3C);
        if (format == null) {
            return openUnknownText(text == head.stream() ? head : new Head(text), place, isDecoded, elementsPath);
        }
        return switch (format) {
            case JSON -> ElementsReader.open(text, elementsPath, options);
            case XML -> new XmlReader(text, isDecoded, place, options, reporter);
            case ACCESS -> texts.accessLog(text, place);
            case W3C -> texts.w3c(text, place);
            case LINES -> texts.lines(text, place);
            case CSV -> options.widths.isEmpty() ? csv(text, place) : texts.fixedWidths(text, place);
            case PARQUET, XLSX, XLS, ODS, HTML -> throw new IllegalStateException(format + " is opened above");
        };
    }

    /** The sheets with content, of those that the options choose; none if the input is no workbook. */
    public List<String> sheetsOf(Input input) throws IOException {
        if (!isWorkbook(options.format != null ? options.format : binaryFormat(input))) {
            return List.of();
        }
        try (Book book = Workbooks.open(input, options)) {
            return SheetChoice.filled(book, options.sheet, input.place());
        } catch (IOException | RuntimeException e) {
            throw SheetReader.explain(e, input.place());
        }
    }

    private static boolean isWorkbook(@Nullable Format format) {
        return format == Format.XLSX || format == Format.XLS || format == Format.ODS;
    }

    private Book html(Head head, Place place) throws IOException {
        return new HtmlBook(head.stream(), place, options);
    }

    /** Many take {@code --format} for the format to write. */
    private void refuseOutputFormat(Head head, Place place) {
        if ((options.format == Format.JSON && TEXT_ENDINGS.contains(ending(place)) && head.isPlainHeader())
                || (options.format == Format.CSV
                        && JSON_ENDINGS.contains(ending(place))
                        && head.isJsonContainer(true))) {
            throw DecantException.usage(
                    place,
                    "--format says what an input is, and this is no " + options.format,
                    "leave it out; -o " + options.format + " chooses the format to write");
        }
    }

    /** Control characters go before the delimiter is looked for, which would join the cells of Hive's rows. */
    private void refuseStrippingDelimiter(Head head, Place place) {
        boolean seeksDelimiter = options.delimiter == null && (options.format == null || options.format == Format.CSV);
        int control = options.stripControls && seeksDelimiter ? head.controlDelimiter() : -1;
        if (control >= 0) {
            String code = "0x" + Integer.toHexString(control);
            throw DecantException.usage(
                    place,
                    "--strip-controls would remove " + code + ", which seems to separate the cells",
                    "give --delimiter " + code + " if it does, or else --delimiter comma");
        }
    }

    private ChunkReader openUnknownText(Head head, Place place, boolean isDecoded, List<String> elementsPath)
            throws IOException {
        String ending = ending(place);
        if (head.isHtml() && options.records == null && !ending.equals("xml")) {
            throw DecantException.badData(
                    place,
                    "this is an HTML page",
                    "check that it is the file you meant; --format html reads its tables, and --links follows its links");
        }
        if (head.isMarkup() || options.records != null) {
            return new XmlReader(head.stream(), isDecoded, place, options, reporter);
        }
        if (head.isW3cLog()) {
            return texts.w3c(head.stream(), place);
        }
        if (options.delimiter != null || options.backslashQuotes) {
            return csv(head.stream(), place);
        }
        if (head.isJsonContainer(TEXT_ENDINGS.contains(ending))
                || head.isJsonAfterRemarks()
                || (JSON_ENDINGS.contains(ending) && !head.isPlainHeader())) {
            return ElementsReader.open(head.stream(), elementsPath, options);
        }
        if (head.isAccessLog()) {
            return texts.accessLog(head.stream(), place);
        }
        if (!ending.equals("csv") && head.isLogLine()) {
            return texts.lines(head.stream(), place);
        }
        return place.name().toLowerCase(Locale.ROOT).contains("log")
                        && LOG_NAME.matcher(place.name()).matches()
                ? texts.csvOrLines(head.stream(), place)
                : csv(head.stream(), place);
    }

    private ChunkReader csv(InputStream text, Place place) throws IOException {
        return texts.csv(text, place, ending(place).equals("tsv"));
    }

    /** Whether {@link #open} would read an input as Parquet. */
    public boolean isParquet(Input input) throws IOException {
        return (options.format != null ? options.format : binaryFormat(input)) == Format.PARQUET;
    }

    public ParquetReader parquet(Input input) throws IOException {
        if (options.dropsLines()) {
            throw DecantException.usage(
                    input.place(), "a Parquet file has no lines to choose from", "choose its rows with --jq or SQL");
        }
        return new ParquetReader(input, options);
    }

    private static @Nullable Format binaryFormat(Input input) throws IOException {
        String head = new String(input.head(), ISO_8859_1);
        for (Foreign foreign : FOREIGN) {
            if (head.startsWith(foreign.start())) {
                throw DecantException.badData(input.place(), "this is " + foreign.what(), foreign.remedy());
            }
        }
        String name = input.place().name();
        if (!name.isEmpty()
                && Character.isDigit(name.charAt(name.length() - 1))
                && LATER_VOLUME.matcher(name).matches()) {
            throw DecantException.badData(
                    input.place(),
                    "this is one part of a split archive",
                    "join the parts first: cat NAME.7z.0* > NAME.7z, or zip -s 0 NAME.zip --out whole.zip");
        }
        // Text may start with these four letters too, but Parquet's next byte is never a printable one.
        if (head.startsWith("PAR1")
                && (head.length() == 4
                        || head.charAt(4) < ' '
                        || ending(input.place()).equals("parquet"))) {
            return Format.PARQUET;
        }
        if (head.startsWith(Workbooks.OLD_OFFICE)) {
            return Format.XLS;
        }
        // Every other zip has been unpacked by now.
        return head.startsWith("PK\u0003\u0004") ? Format.XLSX : null;
    }

    private static String ending(Place place) {
        String name = place.name().toLowerCase(Locale.ROOT);
        int dot = name.lastIndexOf('.');
        String ending = name.substring(dot + 1);
        return dot > 0 && COMPRESSION_ENDINGS.contains(ending)
                ? name.substring(name.lastIndexOf('.', dot - 1) + 1, dot)
                : ending;
    }
}
