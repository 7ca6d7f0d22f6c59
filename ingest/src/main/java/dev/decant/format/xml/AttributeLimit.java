package dev.decant.format.xml;

import com.fasterxml.aalto.stax.StreamReaderImpl;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The parser takes minutes over one tag with countless attributes, so its input asks how many it has gathered. */
public final class AttributeLimit {
    /** Unless a table may have more columns. */
    public static final int MOST = 10_000;

    private AttributeLimit() {}

    /** The parser is null while it is being made. */
    public static boolean isPassed(@Nullable XMLStreamReader parser, int most) {
        return parser instanceof StreamReaderImpl reader
                && reader.getScanner().getAttrCollector().getCount() > most;
    }
}
