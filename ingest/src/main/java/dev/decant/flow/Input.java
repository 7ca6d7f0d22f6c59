package dev.decant.flow;

import dev.decant.error.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One file, archive member, download or paged request: unpacked, but not decoded. It is valid only while it is being
 * visited, and its content is taken once, by either {@link #bytes()} or {@link #file()}.
 */
public interface Input {
    /** The input and its member, free of secrets; {@link Place#name()} is the name that a table knows it by. */
    Place place();

    /** The template values that led to it: {@code date} and the {@code each} variables. */
    Map<String, String> values();

    /** The archives and compressions that it was unpacked from, outermost first. */
    default List<String> containers() {
        return List.of();
    }

    /** Its first few bytes (eight where there are that many), which {@link #bytes()} still gives. */
    byte[] head() throws IOException;

    /** Its content. Whoever made the input closes the stream. */
    InputStream bytes() throws IOException;

    /** Its content as a local file, spooled if need be, for formats that must seek. */
    Path file() throws IOException;
}
