package dev.decant.cli.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/** Passes loopback connections on to a port, and breaks them when told to. */
public final class TestProxy implements AutoCloseable {
    /** What becomes of something that the client sends. */
    public enum Fate {
        PASSED,
        /** The connection ends instead, which is all that a server sees of a kill. */
        CUT,
        /** The server gets it, and the connection ends in place of the answer. */
        UNANSWERED
    }

    private final ServerSocket listener;
    private volatile Function<String, Fate> fates = sent -> Fate.PASSED;

    public TestProxy(int target) throws IOException {
        listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        inBackground(() -> {
            while (!listener.isClosed()) {
                relay(listener.accept(), new Socket(InetAddress.getLoopbackAddress(), target));
            }
        });
    }

    private interface Work {
        void run() throws IOException;
    }

    public int port() {
        return listener.getLocalPort();
    }

    public void decide(Function<String, Fate> chooser) {
        fates = chooser;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void relay(Socket client, Socket server) throws IOException {
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        inBackground(() -> {
            try (client) {
                server.getInputStream().transferTo(client.getOutputStream());
            } finally {
                server.close();
            }
        });
        inBackground(() -> {
            try (client) {
                pass(client, server);
            } finally {
                server.shutdownOutput();
            }
        });
    }

    private void pass(Socket client, Socket server) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int size = client.getInputStream().read(buffer);
                size > 0;
                size = client.getInputStream().read(buffer)) {
            Fate fate = fates.apply(new String(buffer, 0, size, UTF_8));
            if (fate != Fate.PASSED) {
                client.close();
            }
            if (fate != Fate.CUT) {
                server.getOutputStream().write(buffer, 0, size);
            }
        }
    }

    /** A socket that closes ends the work, and is no failure. */
    private static void inBackground(Work work) {
        Thread thread = new Thread(new FutureTask<>(() -> {
            work.run();
            return true;
        }));
        thread.setDaemon(true);
        thread.start();
    }
}
