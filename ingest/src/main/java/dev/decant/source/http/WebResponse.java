package dev.decant.source.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.json.Utf8;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** A server's answer, with its body still to be read. */
final class WebResponse implements Closeable {
    private final WebRequest request;
    private final HttpURLConnection connection;
    private final int status;
    private final Map<String, String> headers = new TreeMap<>();
    private final InputStream body;

    WebResponse(WebRequest request, HttpURLConnection connection) throws IOException {
        this.request = request;
        this.connection = connection;
        this.status = connection.getResponseCode();
        if (status < 0) {
            connection.disconnect();
            throw new IOException("the server's answer is not HTTP");
        }
        for (int index = 1; connection.getHeaderField(index) != null; index++) {
            String name = Objects.requireNonNullElse(connection.getHeaderFieldKey(index), "");
            headers.merge(
                    name.toLowerCase(Locale.ROOT),
                    asMeant(connection.getHeaderField(index)),
                    (first, second) -> first.equals(second) ? first : first + ", " + second);
        }
        InputStream stream = status < 400 ? connection.getInputStream() : connection.getErrorStream();
        this.body = stream == null ? InputStream.nullInputStream() : stream;
    }

    /** The last request on the way here, after any redirects. */
    WebRequest request() {
        return request;
    }

    int status() {
        return status;
    }

    /** By names in lower case. */
    Map<String, String> headers() {
        return headers;
    }

    /** Empty if there is no such header. */
    String header(String name) {
        return headers.getOrDefault(name.toLowerCase(Locale.ROOT), "");
    }

    /** The time in a header, or the default if it holds none. */
    Instant time(String header, Instant otherwise) {
        return Instant.ofEpochMilli(connection.getHeaderFieldDate(header, otherwise.toEpochMilli()));
    }

    /** The promised length of the body as it is sent, or -1. */
    long length() {
        return header("Transfer-Encoding").isEmpty() ? connection.getContentLengthLong() : -1;
    }

    boolean isGzipped() {
        return header("Content-Encoding").toLowerCase(Locale.ROOT).endsWith("gzip");
    }

    /** It may end early without complaint: compare with {@link #length()}. */
    InputStream body() {
        return body;
    }

    @Override
    public void close() throws IOException {
        body.close();
    }

    /** The JDK reads headers as Latin-1, but servers put UTF-8 into redirects. */
    private static String asMeant(String value) {
        byte[] bytes = value.getBytes(ISO_8859_1);
        return Utf8.firstInvalid(bytes, 0, bytes.length) < 0 ? new String(bytes, UTF_8) : value;
    }
}
