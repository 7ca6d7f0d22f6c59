package dev.decant.format.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.CellValues;
import dev.decant.json.Utf8;
import dev.decant.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jspecify.annotations.Nullable;

/** Reads each table of a page as a sheet, as Excel does with the HTML that many systems export under its name. */
public final class HtmlBook implements Book {
    /** An element takes some hundred bytes until its row is done, however short its tag. */
    private static final int BYTES_PER_ELEMENT = 256;

    private static final int FEWEST_ELEMENTS = 1000;

    private final Place input;
    private final ReadOptions options;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<HtmlTable> tables = new ArrayList<>();
    private final IdentityHashMap<Element, HtmlTable> openTables = new IdentityHashMap<>();

    public HtmlBook(InputStream utf8, Place input, ReadOptions options) throws IOException {
        this.input = input;
        this.options = options;
        InputStreamReader page = new InputStreamReader(new ByteArrayInputStream(wholePage(utf8)), UTF_8);
        try (StreamParser parser = new StreamParser(Parser.htmlParser()).parse(page, "")) {
            readRows(parser.iterator());
        }
        if (tables.isEmpty()) {
            throw DecantException.badData(
                    input, "this is an HTML page with no table", "check that it is the file you meant");
        }
    }

    @Override
    public String kind() {
        return "html";
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public Rows rows(Sheet sheet) {
        return tables.get(sheet.index()).rows(new CellValues(false, false, options), options.maxRecordSize);
    }

    @Override
    public void close() {
        // Nothing is open.
    }

    /** Elements come as they close. Each is dropped as soon as it can be, so that the page is never whole in memory. */
    private void readRows(Iterator<Element> elements) {
        int mostHeld = Math.max(FEWEST_ELEMENTS, options.maxRecordSize / BYTES_PER_ELEMENT);
        for (int held = 0; elements.hasNext(); ) {
            Element element = elements.next();
            Element table = element.nameIs("tr") ? enclosing(element, "table") : null;
            // A row that holds a table only lays the page out.
            if (table != null && element.getElementsByTag("table").isEmpty()) {
                openTables.computeIfAbsent(table, key -> newTable()).add(element);
            }
            if (table != null || enclosing(element, "tr") == null) {
                openTables.remove(element);
                drop(element);
                held = 0;
            } else if (++held > mostHeld) {
                throw DecantException.badData(
                        input, "a row of the page has more than " + mostHeld + " elements", "raise --max-record-size");
            }
        }
    }

    private static @Nullable Element enclosing(Element inner, String name) {
        Element outer = inner.parent();
        while (outer != null && !outer.nameIs(name)) {
            outer = outer.parent();
        }
        return outer;
    }

    /** With the blanks and comments before it, which would else gather and make each removal slower. */
    private static void drop(Element element) {
        if (element.parent() != null && !element.nameIs("head") && !element.nameIs("body") && !element.nameIs("html")) {
            while (element.previousSibling() != null && !(element.previousSibling() instanceof Element)) {
                element.previousSibling().remove();
            }
            element.remove();
        }
    }

    private HtmlTable newTable() {
        HtmlTable table = new HtmlTable(input);
        sheets.add(new Sheet("Table " + (tables.size() + 1), false, tables.size()));
        tables.add(table);
        return table;
    }

    /** HTML has no malformed texts, so one that is cut off has to be looked for. */
    private byte[] wholePage(InputStream utf8) throws IOException {
        byte[] page = utf8.readNBytes((int) Math.min(Integer.MAX_VALUE - 8, options.maxRecordSize + 1L));
        Book.checkSize(page.length, input, options);
        if (Utf8.firstInvalid(page, 0, page.length) >= 0) {
            throw DecantException.badData(
                    input, "the page is not valid UTF-8", "name its encoding, as in --encoding windows-1252");
        }
        for (int at = page.length - 1; at >= 0 && !hasTag(page, at, "</table"); at--) {
            if (hasTag(page, at, "<td")) {
                throw DecantException.badData(
                        input, "the page ends in the middle of a table", "fetch or export it again");
            }
        }
        return page;
    }

    private static boolean hasTag(byte[] page, int at, String tag) {
        return page[at] == '<'
                && tag.equalsIgnoreCase(new String(page, at, Math.min(tag.length(), page.length - at), UTF_8));
    }
}
