package dev.decant.cli.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.cli.google.FakeGoogle.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes HTTP on to a loopback server byte for byte, so that signatures hold, and spoils the answers it is told to. */
public final class FaultyRelay implements AutoCloseable {
    private static final Pattern REQUEST = Pattern.compile("(GET|HEAD|PUT|POST|DELETE) /\\S* HTTP/1\\.1");

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final int serverPort;
    private volatile Function<String, Fault> faults = request -> Fault.NONE;

    public FaultyRelay(int serverPort) throws IOException {
        this.serverPort = serverPort;
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    threads.execute(() -> relay(client));
                }
            } catch (IOException closed) {
                threads.shutdownNow();
            }
        });
    }

    public String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** Decides the fate of each request by its first line. Only a refusal keeps it from the server. */
    public void inject(Function<String, Fault> chooser) {
        faults = chooser;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void relay(Socket client) {
        AtomicReference<Fault> fault = new AtomicReference<>(Fault.NONE);
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            threads.execute(() -> answer(server, client, fault));
            byte[] bytes = new byte[1 << 16];
            for (int count; (count = client.getInputStream().read(bytes)) > 0; ) {
                Matcher request = REQUEST.matcher(new String(bytes, 0, Math.min(count, 2000), ISO_8859_1));
                if (request.lookingAt()) {
                    fault.set(faults.apply(request.group()));
                    if (isRefusal(fault.get())) {
                        sendError(client, fault.get());
                    }
                }
                if (!isRefusal(fault.get())) {
                    server.getOutputStream().write(bytes, 0, count);
                }
            }
        } catch (IOException hungUp) {
            // Either side may end a connection.
        }
    }

    private static void answer(Socket server, Socket client, AtomicReference<Fault> fault) {
        try (client) {
            byte[] bytes = new byte[1 << 16];
            for (int count; (count = server.getInputStream().read(bytes)) > 0; ) {
                if (fault.get() == Fault.NONE || new String(bytes, 0, count, ISO_8859_1).startsWith("HTTP/1.1 100")) {
                    client.getOutputStream().write(bytes, 0, count);
                } else {
                    if (fault.get() == Fault.ERROR_AFTERWARDS) {
                        sendError(client, fault.get());
                    }
                    return;
                }
            }
        } catch (IOException hungUp) {
            // Either side may end a connection.
        }
    }

    private static boolean isRefusal(Fault fault) {
        return fault == Fault.UNAVAILABLE || fault == Fault.TOO_MANY_REQUESTS || fault == Fault.DENIED;
    }

    private static void sendError(Socket client, Fault fault) throws IOException {
        int status = switch (fault) {
            case DENIED -> 403;
            case TOO_MANY_REQUESTS -> 429;
            case UNAVAILABLE -> 503;
            default -> 500;
        };
        String reply = "HTTP/1.1 " + status + " Fault\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
        client.getOutputStream().write(reply.getBytes(ISO_8859_1));
    }
}
