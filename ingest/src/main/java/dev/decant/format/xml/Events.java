package dev.decant.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Fault;
import dev.decant.options.ReadOptions;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import javax.xml.XMLConstants;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ProxyInputStream;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** The parser of one document, held to the limits. It reads no DTD, so no entity is ever fetched or expanded. */
final class Events {
    /** What the parser may have read ahead. */
    private static final int SLACK_BYTES = 64 << 10;

    private static final int BYTES_PER_VALUE = 32;
    private static final int FEWEST_VALUES = 1000;
    private static final XMLInputFactory FACTORY = newFactory();

    final XMLStreamReader parser;
    private final Place input;
    private final ReadOptions options;
    private long bytes;
    private long bytesAtMark;
    private int values;
    private long markedLine = 1;
    private int depth;

    /** A text that has been decoded is UTF-8, whatever its declaration says. */
    Events(InputStream text, boolean isDecoded, Place input, ReadOptions options) throws IOException {
        this.input = input;
        this.options = options;
        InputStream counted = new ProxyInputStream(text) {
            @Override
            protected void afterRead(int count) {
                count(count);
            }

            @Override
            public void close() {
                // Whoever made the input closes its stream.
            }
        };
        try {
            parser = isDecoded
                    ? FACTORY.createXMLStreamReader(new InputStreamReader(counted, UTF_8.newDecoder()))
                    : FACTORY.createXMLStreamReader(counted);
        } catch (XMLStreamException malformed) {
            throw explain(malformed);
        }
    }

    private static XMLInputFactory newFactory() {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
        // Else a mistake in a text would be thrown later, unchecked.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        return factory;
    }

    int next() throws IOException {
        int event;
        try {
            event = parser.next();
        } catch (XMLStreamException malformed) {
            throw explain(malformed);
        } catch (RuntimeException failure) {
            // The parser throws a bare one at an element whose prefix is xmlns. Those of the input have a kind.
            if (failure.getClass() != RuntimeException.class) {
                throw failure;
            }
            throw explain(new XMLStreamException(failure.getMessage(), failure));
        }
        if (event == XMLStreamConstants.START_ELEMENT && ++depth > options.maxNesting) {
            throw DecantException.badData(
                    input.at(line()),
                    "the XML is nested more than " + options.maxNesting + " deep",
                    "raise --max-nesting");
        } else if (event == XMLStreamConstants.END_ELEMENT) {
            depth--;
        } else if (event == XMLStreamConstants.ENTITY_REFERENCE) {
            throw DecantException.badData(
                    input.at(line()),
                    "the entity &" + parser.getLocalName() + "; is not one of XML's own, and no DTD is read",
                    "replace the entities first, as xmllint --noent does for a file that you trust");
        }
        return event;
    }

    static boolean isText(int event) {
        return event == XMLStreamConstants.CHARACTERS
                || event == XMLStreamConstants.CDATA
                || event == XMLStreamConstants.SPACE;
    }

    /** An element's name as it is written. */
    String name() {
        return joined(parser.getPrefix(), parser.getLocalName());
    }

    String attributeName(int index) {
        return joined(parser.getAttributePrefix(index), parser.getAttributeLocalName(index));
    }

    /** Whether an attribute speaks of the schema, as {@code xsi:nil} does, and so is no data. */
    boolean isSchemaHint(int index) {
        return XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(parser.getAttributeNamespace(index))
                && !parser.getAttributeLocalName(index).equals("type");
    }

    boolean hasAttributes() {
        for (int index = 0; index < parser.getAttributeCount(); index++) {
            if (!isSchemaHint(index)) {
                return true;
            }
        }
        return false;
    }

    long line() {
        return parser.getLocation().getLineNumber();
    }

    long bytes() {
        return bytes;
    }

    /** Counts a value of the record, which takes memory however short its tags are. */
    void countValue() {
        if (++values > Math.max(FEWEST_VALUES, options.maxRecordSize / BYTES_PER_VALUE)) {
            throw tooLarge("the record has more than " + (values - 1) + " elements and attributes");
        }
    }

    /** Starts to measure a record, which starts at a line. */
    void mark(long line) {
        bytesAtMark = bytes;
        values = 0;
        markedLine = line;
    }

    private void count(int count) {
        bytes += Math.max(count, 0);
        int mostAttributes = Math.max(AttributeLimit.MOST, options.maxColumns);
        if (AttributeLimit.isPassed(parser, mostAttributes)) {
            throw DecantException.badData(
                    input.at(line()),
                    "an element has more than " + mostAttributes + " attributes",
                    "raise --max-columns");
        }
        if (bytes - bytesAtMark > (long) options.maxRecordSize + SLACK_BYTES) {
            throw tooLarge(Fault.tooLarge(options.maxRecordSize).reason());
        }
    }

    private DecantException tooLarge(String reason) {
        return DecantException.badData(
                input.at(markedLine), reason, "name a smaller element with --records, or raise --max-record-size");
    }

    private static String joined(@Nullable String prefix, String local) {
        return prefix == null || prefix.isEmpty() ? local : prefix + ":" + local;
    }

    private DecantException explain(XMLStreamException malformed) throws IOException {
        Throwable cause = malformed.getCause();
        boolean isEncoding = cause instanceof CharConversionException || cause instanceof CharacterCodingException;
        if (cause instanceof IOException failure && !isEncoding) {
            throw failure;
        }
        Location at = malformed.getLocation();
        String reason =
                String.valueOf(malformed.getMessage()).lines().findFirst().orElse("");
        return DecantException.badData(
                at == null ? input : input.at(at.getLineNumber(), at.getColumnNumber()),
                "malformed XML: " + reason,
                "repair it; if it is not in the encoding that it declares, or else UTF-8, give --encoding");
    }
}
