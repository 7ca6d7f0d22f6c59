package dev.decant.cli.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;

/** An HTTPS proxy that leads to one loopback port, whatever it is asked for. */
public final class TestTunnel implements AutoCloseable {
    /** The lines of the requests to the proxy itself. */
    public final List<String> seen = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));

    public TestTunnel(int target) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                inBackground(() -> tunnel(client, target));
            }
        });
    }

    public String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private long tunnel(Socket client, int target) throws IOException {
        try (client;
                Socket server = new Socket(listener.getInetAddress(), target)) {
            BufferedReader request = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
            request.lines().takeWhile(line -> !line.isEmpty()).forEach(seen::add);
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
            inBackground(() -> client.getInputStream().transferTo(server.getOutputStream()));
            return server.getInputStream().transferTo(client.getOutputStream());
        }
    }

    private static void inBackground(Callable<Long> work) {
        Thread thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }
}
