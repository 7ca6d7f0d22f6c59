package dev.decant.format.xlsx;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.CellValues;
import dev.decant.format.sheet.Xml;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import dev.decant.unpack.ZipParts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the sheets of a workbook share: their list, the cells' number formats, and the texts. */
public final class XlsxBook implements Book {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    /** Its objects, and its place in the list. */
    private static final int BYTES_PER_TEXT = 88;

    final CellValues values;

    /** Whether Decant was the last to save it, so that every digit, blank and row is meant. */
    final boolean isOwn;

    private final ZipParts parts;
    private final Place input;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<String> sheetParts = new ArrayList<>();
    private final int maxRecordSize;
    private final List<CellValues.Format> formats = new ArrayList<>();
    private final List<Value> strings = new ArrayList<>();
    private boolean from1904;
    private boolean awaitsCalculation;

    /** Takes the parts over once it is made, to close them. */
    public XlsxBook(ZipParts parts, Place input, ReadOptions options) throws IOException {
        this.parts = parts;
        this.input = input;
        this.maxRecordSize = options.maxRecordSize;
        String main = relations("").getOrDefault("officeDocument", "xl/workbook.xml");
        if (main.endsWith(".bin")) {
            throw new IOException("it is a binary .xlsb one");
        }
        Map<String, String> related = relations(main);
        readSheets(main, related);
        isOwn = isWrittenBy("Decant");
        values = new CellValues(from1904, isOwn, options);
        readFormats(related.getOrDefault("styles", "xl/styles.xml"));
        readStrings(related.getOrDefault("sharedStrings", "xl/sharedStrings.xml"));
    }

    @Override
    public String kind() {
        return "xlsx";
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public Rows rows(Sheet sheet) throws IOException {
        return new XlsxRows(this, sheetParts.get(sheet.index()), input, maxRecordSize);
    }

    @Override
    public void close() throws IOException {
        parts.close();
    }

    /** The format writes a control character as {@code _x0009_}. */
    Value text(String written) {
        return values.text(
                written.contains("_x")
                        ? ESCAPE.matcher(written)
                                .replaceAll(escape -> Matcher.quoteReplacement(
                                        String.valueOf((char) Integer.parseInt(escape.group(1), 16))))
                        : written);
    }

    Xml open(String part) throws IOException {
        return new Xml(bytes(part), input, maxRecordSize);
    }

    InputStream bytes(String part) throws IOException {
        return parts.open(part);
    }

    /** Whether its writer left the formulas for a spreadsheet program to work out. */
    boolean awaitsCalculation() {
        return awaitsCalculation;
    }

    CellValues.Format format(int style) {
        return style < formats.size() ? formats.get(style) : CellValues.Format.GENERAL;
    }

    Value string(int index) throws IOException {
        if (index >= strings.size()) {
            throw new IOException("a cell refers to a text that is missing");
        }
        return strings.get(index);
    }

    /** The parts that a part refers to, each under its id and under the last word of its type. */
    private Map<String, String> relations(String part) throws IOException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        String list = folder + "_rels/" + part.substring(folder.length()) + ".rels";
        Map<String, String> related = new HashMap<>();
        if (parts.has(list)) {
            try (Xml xml = open(list)) {
                while (xml.startRecord("Relationship")) {
                    String target = xml.attribute("Target");
                    String path = Path.of(target.startsWith("/") ? target.substring(1) : folder + target)
                            .normalize()
                            .toString()
                            .replace('\\', '/');
                    String type = xml.attribute("Type");
                    related.put(xml.attribute("Id"), path);
                    related.put(type.substring(type.lastIndexOf('/') + 1), path);
                }
            }
        }
        return related;
    }

    private boolean isWrittenBy(String application) throws IOException {
        String part = "docProps/app.xml";
        if (!parts.has(part)) {
            return false;
        }
        try (Xml xml = open(part)) {
            return xml.startRecord("Application") && xml.text().equals(application);
        }
    }

    private void readSheets(String part, Map<String, String> related) throws IOException {
        try (Xml xml = open(part)) {
            while (xml.nextWithin(0)) {
                from1904 |= xml.name().equals("workbookPr") && xml.isSet("date1904");
                awaitsCalculation |= xml.name().equals("calcPr") && xml.isSet("fullCalcOnLoad");
                String rows = xml.name().equals("sheet") ? related.get(xml.attribute("id")) : null;
                if (rows != null) {
                    sheets.add(new Sheet(
                            xml.attribute("name"), xml.attribute("state").matches("hidden|veryHidden"), sheets.size()));
                    sheetParts.add(rows);
                }
            }
        }
        if (sheets.isEmpty()) {
            throw new IOException("it has no sheets");
        }
    }

    private void readFormats(String part) throws IOException {
        if (!parts.has(part)) {
            return;
        }
        Map<String, CellValues.Format> byId = new HashMap<>();
        try (Xml xml = open(part)) {
            String section = "";
            while (xml.nextWithin(0)) {
                section = xml.depth() == 2 ? xml.name() : section;
                String id = xml.attribute("numFmtId");
                if (xml.name().equals("Choice")) {
                    // An extension, which is followed by its plain form.
                    xml.skip();
                } else if (section.equals("numFmts") && xml.name().equals("numFmt")) {
                    byId.put(id, CellValues.Format.of(id, xml.attribute("formatCode")));
                } else if (section.equals("cellXfs") && xml.name().equals("xf")) {
                    formats.add(byId.computeIfAbsent(id, builtIn -> CellValues.Format.of(builtIn, "")));
                }
            }
        }
    }

    private void readStrings(String part) throws IOException {
        if (parts.has(part)) {
            long room = Runtime.getRuntime().maxMemory() / 3 * 2;
            try (Xml xml = open(part)) {
                while (xml.startRecord("si")) {
                    Value text = text(xml.richText());
                    room -= BYTES_PER_TEXT + (text instanceof JsonString string ? string.byteLength() : 0);
                    if (room < 0) {
                        throw DecantException.badData(
                                input,
                                "the workbook's shared texts do not fit in memory",
                                "allow more with --memory or in the container, or save it as CSV");
                    }
                    strings.add(text);
                }
            }
        }
    }
}
