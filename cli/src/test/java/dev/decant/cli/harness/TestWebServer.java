package dev.decant.cli.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;

/** A web server on loopback that remembers what it was asked. A path that it was not given answers 404. */
public final class TestWebServer implements AutoCloseable {
    static {
        // Otherwise each reply waits for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    /** Answers the requests for one path, on any thread. */
    @FunctionalInterface
    public interface Handler {
        Reply answer(Request request) throws IOException, InterruptedException;
    }

    /** What a client sent. An absent header or parameter is empty. */
    public record Request(String method, URI uri, Headers headers, String body) {
        public String header(String name) {
            return Objects.requireNonNullElse(headers.getFirst(name), "");
        }

        public String parameter(String name) {
            return Arrays.stream(
                            Objects.requireNonNullElse(uri.getRawQuery(), "").split("&", -1))
                    .filter(pair -> pair.startsWith(name + "="))
                    .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                    .findFirst()
                    .orElse("");
        }
    }

    /** An answer, of whose body only the first {@code sent} bytes leave before the connection is dropped. */
    public record Reply(int status, Map<String, String> headers, byte[] body, int sent) {
        public static Reply of(int status, byte[] body) {
            return new Reply(status, Map.of(), body, body.length);
        }

        public static Reply of(int status, String body) {
            return of(status, body.getBytes(UTF_8));
        }

        public static Reply redirect(String location) {
            return of(302, "").with("Location", location);
        }

        /** Answers as a file server does: with an ETag, and by {@code If-None-Match}, {@code Range} and {@code If-Range}. */
        public static Reply file(Request request, byte[] content) {
            String tag = "\"" + Arrays.hashCode(content) + "\"";
            if (request.header("If-None-Match").equals(tag)) {
                return of(304, "").with("ETag", tag);
            }
            if (!request.header("If-Range").equals(tag)) {
                return of(200, content).with("ETag", tag);
            }
            int start = Integer.parseInt(request.header("Range").replaceAll("\\D", ""));
            return start >= content.length
                    ? of(416, "")
                    : of(206, Arrays.copyOfRange(content, start, content.length))
                            .with("ETag", tag)
                            .with(
                                    "Content-Range",
                                    "bytes %d-%d/%d".formatted(start, content.length - 1, content.length));
        }

        public Reply with(String header, String value) {
            Map<String, String> extended = new HashMap<>(headers);
            extended.put(header, value);
            return new Reply(status, extended, body, sent);
        }

        public Reply withoutLength() {
            return with("Transfer-Encoding", "chunked");
        }

        public Reply cutAfter(int byteCount) {
            return new Reply(status, headers, body, Math.min(byteCount, body.length));
        }
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Handler> handlers = new ConcurrentHashMap<>();
    private volatile Handler fallback = unknown -> Reply.of(404, "");
    private final List<Request> requests = new CopyOnWriteArrayList<>();

    private TestWebServer(HttpServer server) throws IOException {
        this.server = server;
        server.bind(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::exchange);
        server.start();
    }

    public static TestWebServer start() {
        try {
            return new TestWebServer(HttpServer.create());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static TestWebServer startSecure(SSLContext context) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        return new TestWebServer(server);
    }

    public String url(String path) {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:" + port() + path;
    }

    public int port() {
        return server.getAddress().getPort();
    }

    /** Serves a file, in place of whatever the path gave before, and returns its URL. */
    public String serve(String path, byte[] content) {
        return on(path, request -> Reply.file(request, content));
    }

    public String serve(String path, String content) {
        return serve(path, content.getBytes(UTF_8));
    }

    /** Answers a path, which is written decoded and without a query, and returns its URL. */
    public String on(String path, Handler handler) {
        handlers.put(path, handler);
        return url(path);
    }

    /** Answers every path that has no handler of its own. */
    public void otherwise(Handler handler) {
        fallback = handler;
    }

    /** Lets each handler answer one request, and the last all that follow. */
    public String inTurn(String path, Handler... turns) {
        AtomicInteger count = new AtomicInteger();
        return on(path, request -> turns[Math.min(count.getAndIncrement(), turns.length - 1)].answer(request));
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public List<Request> requests(String path) {
        return requests.stream().filter(one -> one.uri().getPath().equals(path)).toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    /** The server drops the connection when this throws, as closing a body that is cut short does. */
    private void exchange(HttpExchange exchange) throws IOException {
        Request request = new Request(
                exchange.getRequestMethod(),
                exchange.getRequestURI(),
                exchange.getRequestHeaders(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        requests.add(request);
        Reply reply;
        try {
            reply = handlers.getOrDefault(request.uri().getPath(), fallback).answer(request);
        } catch (InterruptedException closing) {
            throw new IOException(closing);
        }
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        boolean hasLength = !reply.headers().containsKey("Transfer-Encoding");
        exchange.sendResponseHeaders(
                reply.status(), reply.body().length == 0 ? -1 : hasLength ? reply.body().length : 0);
        if (reply.body().length > 0) {
            exchange.getResponseBody().write(reply.body(), 0, reply.sent());
            exchange.getResponseBody().flush();
        }
        exchange.getResponseBody().close();
    }
}
