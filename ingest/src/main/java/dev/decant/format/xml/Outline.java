package dev.decant.format.xml;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** The paths of a document's elements. Those of its start show which is the record, and which children are lists. */
final class Outline {
    static final int SAMPLE_BYTES = 1 << 20;

    /** The sample ends at a tag, unless a text goes on for this long: all that it reads is kept for a second reading. */
    private static final int MOST_SAMPLE_BYTES = 8 << 20;

    private static final int PATHS_PER_COLUMN = 25;
    private static final int MOST_NAMED = 8;

    private static final class SampleEnd extends IOException {
        private static final long serialVersionUID = 1L;
    }

    /** The parent of the root element. */
    final Element document = new Element("", null);

    private final Place input;
    private final long mostPaths;
    private int paths;
    /** The innermost element that is open in the sample. */
    private Element open = document;

    Outline(Place input, int maxColumns) {
        this.input = input;
        this.mostPaths = (long) PATHS_PER_COLUMN * maxColumns;
    }

    Element child(Element parent, String name) {
        Element child = parent.children.get(name);
        if (child == null) {
            if (++paths > mostPaths) {
                throw DecantException.badData(
                        input, "the XML has more than " + mostPaths + " kinds of elements", "raise --max-columns");
            }
            child = new Element(name, parent);
            parent.children.put(name, child);
        }
        return child;
    }

    /** Reads the start of the document. */
    void sample(InputStream text, boolean isDecoded, ReadOptions options) throws IOException {
        InputStream start = new ProxyInputStream(text) {
            private long bytes;

            @Override
            protected void afterRead(int count) throws SampleEnd {
                bytes += count;
                if (bytes > MOST_SAMPLE_BYTES && paths > 0) {
                    throw new SampleEnd();
                }
            }
        };
        document.count++;
        try {
            note(new Events(start, isDecoded, input, options));
        } catch (SampleEnd inLongText) {
            open.hasText = true;
        }
        document.count++;
    }

    private void note(Events events) throws IOException {

        for (int event = events.next(); event != XMLStreamConstants.END_DOCUMENT; event = events.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                open = child(open, events.name());
                open.open();
                open.hasAttributes |= events.hasAttributes();
                if (events.parser.getLocation().getCharacterOffset() > SAMPLE_BYTES) {
                    break;
                }
            } else if (event == XMLStreamConstants.END_ELEMENT && open.parent != null) {
                open = open.parent;
            } else if (Events.isText(event)) {
                open.hasText |= !events.parser.isWhiteSpace();
            }
        }
    }

    /** The outermost element that repeats, or else the only one with more than a wrapper's content; null if none. */
    @Nullable
    Element record() {
        Element root = document.children.values().iterator().next();
        if (root.name.equals("office:document")
                || (root.isNamedBy(List.of("Workbook"))
                        && root.children.keySet().stream().anyMatch(name -> name.endsWith("Worksheet")))) {
            throw DecantException.badData(
                    input,
                    "this is a workbook that was saved as XML, whose elements are not its rows and columns",
                    "save it again as .xlsx or CSV, or choose an element with --records");
        }
        List<Element> repeated = new ArrayList<>();
        findRepeated(document, repeated);
        if (repeated.size() > 1) {
            throw severalKinds(repeated);
        }
        if (repeated.size() == 1) {
            return repeated.get(0);
        }
        Element at = root;
        while (at.children.size() == 1 && !at.hasText && (at == root || !at.hasAttributes)) {
            Element only = at.children.values().iterator().next();
            if (only.isPlain() && only.hasText) {
                break;
            }
            at = only;
        }
        if (at == root && root.children.isEmpty() && root.hasAttributes && !root.hasText) {
            throw DecantException.badData(
                    input,
                    "<" + root.name + "> is empty, so it may be one record or none",
                    "name the records' element with --records");
        }
        return at.isPlain() && !at.hasText ? null : at;
    }

    /** Plain texts that repeat beside other elements are a list in a record, as tags are. */
    private static void findRepeated(Element parent, List<Element> found) {
        for (Element child : parent.children.values()) {
            if (child.repeats && (!child.isPlain() || parent.children.size() == 1)) {
                found.add(child);
            } else {
                findRepeated(child, found);
            }
        }
    }

    DecantException severalKinds(List<Element> kinds) {
        return DecantException.badData(
                input, "more than one element could be the record: " + paths(kinds), "choose with --records");
    }

    DecantException noneNamed(String wanted) {
        List<Element> repeated = new ArrayList<>();
        findRepeated(document, repeated);
        return DecantException.usage(
                input, "the XML has no element " + wanted, "give --records one of " + paths(repeated));
    }

    /** Whether something other than the named records repeats, so that their absence is no empty export. */
    boolean hasRepeats() {
        List<Element> repeated = new ArrayList<>();
        findRepeated(document, repeated);
        return !repeated.isEmpty();
    }

    static String paths(List<Element> elements) {
        List<String> paths =
                elements.stream().limit(MOST_NAMED).map(Element::path).toList();
        return String.join(", ", paths) + (elements.size() > MOST_NAMED ? "..." : "");
    }
}
