package dev.decant.format.sheet;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.decant.error.Place;
import dev.decant.format.xml.AttributeLimit;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.input.ProxyInputStream;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Walks the elements of one part of a workbook. Names are compared without their namespace, which has two editions. */
public final class Xml implements Closeable {
    /** For a record's tags, and for what the parser reads ahead. */
    private static final int MARKUP_BYTES = 1 << 20;

    private static final int MOST_DEPTH = 256;

    private static final XMLInputFactory FACTORY = new InputFactoryImpl();

    private final InputStream source;
    private final XMLStreamReader2 reader;
    private final boolean isUtf8;
    private final long mostBytes;
    private long bytes;
    private int depth;
    private long row;

    public Xml(InputStream part, Place input, int maxRecordSize) throws IOException {
        mostBytes = (long) maxRecordSize + MARKUP_BYTES;
        source = part;
        try {
            reader = (XMLStreamReader2) FACTORY.createXMLStreamReader(new ProxyInputStream(part) {
                @Override
                protected void afterRead(int count) throws IOException {
                    if (depth > MOST_DEPTH || AttributeLimit.isPassed(parser(), AttributeLimit.MOST)) {
                        throw new IOException("its XML is nested too deep, or has too many attributes");
                    }
                    bytes += count;
                    if (bytes > mostBytes) {
                        throw RowBuilder.tooLarge(input.at(row), maxRecordSize);
                    }
                }
            });
            isUtf8 = "UTF-8".equalsIgnoreCase(reader.getEncoding());
        } catch (XMLStreamException malformed) {
            throw new IOException(malformed.getMessage(), malformed);
        }
    }

    /** How many elements are open. */
    public int depth() {
        return depth;
    }

    /** Moves to the next element at any level inside the one that was opened at a depth; false at the end of that. */
    public boolean nextWithin(int outer) throws IOException {
        return nextWithin(outer, null);
    }

    /** The same, but gathers the text on the way. */
    public boolean nextWithin(int outer, @Nullable StringBuilder text) throws IOException {
        while (true) {
            int event = next();
            if (text != null && (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)) {
                text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
            }
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (event == XMLStreamConstants.END_DOCUMENT || depth < outer) {
                return false;
            }
        }
    }

    /** Moves to the next element of a name, which starts a record; false at the end of the part. */
    public boolean startRecord(String name) throws IOException {
        do {
            bytes = 0;
        } while (nextWithin(0) && !name().equals(name));
        return reader.isStartElement();
    }

    /** Starts to measure the row of a number. */
    public void startRow(long number) {
        row = number;
        bytes = 0;
    }

    /** How many bytes of a part in UTF-8 the parser has dealt with; -1 in another encoding. */
    public long position() throws IOException {
        try {
            return isUtf8 ? reader.getLocationInfo().getEndingByteOffset() : -1;
        } catch (XMLStreamException malformed) {
            throw new IOException(malformed.getMessage(), malformed);
        }
    }

    public String name() {
        return reader.getLocalName();
    }

    /** Empty if the element has none of that name. */
    public String attribute(String name) {
        for (int index = reader.getAttributeCount() - 1; index >= 0; index--) {
            if (reader.getAttributeLocalName(index).equals(name)) {
                return reader.getAttributeValue(index);
            }
        }
        return "";
    }

    public boolean isSet(String name) {
        return attribute(name).equals("1") || attribute(name).equals("true");
    }

    /** Reads an element that holds only text. */
    public String text() throws IOException {
        try {
            depth--;
            return reader.getElementText();
        } catch (XMLStreamException malformed) {
            throw new IOException(malformed.getMessage(), malformed);
        }
    }

    /** Reads a text that may come in differently styled runs. Its pronunciation guide is no part of it. */
    public String richText() throws IOException {
        String first = "";
        StringBuilder runs = null;
        for (int outer = depth; nextWithin(outer); ) {
            if (name().equals("rPh")) {
                skip();
            } else if (name().equals("t") && first.isEmpty()) {
                first = text();
            } else if (name().equals("t")) {
                runs = (runs == null ? new StringBuilder(first) : runs).append(text());
            }
        }
        return runs == null ? first : runs.toString();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    /** Moves to the end of the element. */
    public void skip() throws IOException {
        for (int outer = depth; depth >= outer; ) {
            next();
        }
    }

    private XMLStreamReader2 parser() {
        return reader;
    }

    private int next() throws IOException {
        try {
            int event = reader.hasNext() ? reader.next() : XMLStreamConstants.END_DOCUMENT;
            depth += event == XMLStreamConstants.START_ELEMENT ? 1 : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
            return event;
        } catch (XMLStreamException malformed) {
            throw new IOException(malformed.getMessage(), malformed);
        }
    }
}
