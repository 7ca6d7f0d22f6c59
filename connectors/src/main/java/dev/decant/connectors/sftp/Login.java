package dev.decant.connectors.sftp;

import dev.decant.source.RemoteLocation;
import java.util.Map;

/** Who logs in where. The password may be empty. */
record Login(String user, String password, String host, int port) {
    static final int USUAL_PORT = 22;

    static Login of(RemoteLocation location, Map<String, String> environment) {
        String ownName = environment.getOrDefault("USER", System.getProperty("user.name"));
        String user = location.user().isEmpty() ? ownName : location.user();
        return new Login(user, location.password(), location.host(), location.port(USUAL_PORT));
    }

    /** Without the password. */
    @Override
    public String toString() {
        return user + "@" + host + ":" + port;
    }
}
