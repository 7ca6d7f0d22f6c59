package dev.decant.source.paging;

import dev.decant.error.Place;
import dev.decant.flow.BlockStream;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonWriter;
import dev.decant.json.Value;
import dev.decant.report.Reporter;
import dev.decant.source.http.SharedAnswers;
import dev.decant.source.http.WebClient;
import dev.decant.source.http.WebRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records of a paged request, as one JSON array with a record on each line, so that records of any kind are known for JSON. A page is asked for only when the one before it has been read. */
public final class PagedRecords extends BlockStream {
    private final Paginator walk;
    private ByteArrayInputStream page;
    private boolean hasRecords;

    private PagedRecords(Paginator walk) throws IOException {
        this.walk = walk;
        this.page = nextPage(true);
    }

    /** Asks for the first page at once, so that an absent input shows here. */
    public static InputStream open(
            WebClient client,
            WebRequest request,
            Paging paging,
            Charset encoding,
            Reporter reporter,
            @Nullable SharedAnswers shared)
            throws IOException {
        return new PagedRecords(new Paginator(client, request, paging, encoding, reporter, shared));
    }

    /** The records of one page that was saved to a file. */
    public static InputStream ofSavedPage(byte[] json, Charset encoding, Place place, Paging paging) {
        return lines(new Page(place, 1, Map.of(), json, encoding).records(paging), true, false, true);
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
        while (page.available() == 0 && walk.hasNext()) {
            page = nextPage(false);
        }
        return page.read(target, offset, length);
    }

    @Override
    public int available() {
        return page.available();
    }

    private ByteArrayInputStream nextPage(boolean isFirst) throws IOException {
        List<Value> records = walk.next();
        ByteArrayInputStream next = lines(records, isFirst, hasRecords, !walk.hasNext());
        hasRecords |= !records.isEmpty();
        return next;
    }

    private static ByteArrayInputStream lines(
            List<Value> records, boolean opens, boolean followsRecords, boolean closes) {
        ByteSink sink = new ByteSink();
        if (opens) {
            // The pages are decoded already, and the mark keeps that from being done twice.
            sink.append(Page.BYTE_ORDER_MARK).append('[');
        }
        JsonWriter writer = JsonWriter.keepingNumbers(sink);
        for (int index = 0; index < records.size(); index++) {
            if (index > 0 || followsRecords) {
                sink.append(',').append('\n');
            }
            writer.write(records.get(index));
        }
        if (closes) {
            sink.append(']').append('\n');
        }
        return new ByteArrayInputStream(sink.bytes(), 0, sink.size());
    }
}
