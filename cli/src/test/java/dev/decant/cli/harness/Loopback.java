package dev.decant.cli.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** The one address that tests talk to. */
public final class Loopback {
    private Loopback() {}

    /** A port on which nothing listens. */
    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
