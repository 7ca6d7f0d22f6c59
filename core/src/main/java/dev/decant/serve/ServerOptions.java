package dev.decant.serve;

import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the server listens, and whom it lets in. */
public final class ServerOptions {
    public static final int USUAL_PORT = 8340;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The port; 0 takes a free one. Default: $PORT, or " + USUAL_PORT + ".")
    public @Nullable Integer port;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "What requests must carry. Default: $DECANT_TOKEN, or a new one at each start.")
    public @Nullable String token;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "The address to listen on. Default: 127.0.0.1, this machine only.")
    public String host = "127.0.0.1";

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The server's public address, if a proxy or a tunnel stands before it.")
    public @Nullable URI url;

    @Option(
            names = "--push-account",
            paramLabel = "EMAIL",
            description = "The Google service account whose signed Pub/Sub pushes are accepted.")
    public @Nullable String pushAccount;

    @Option(
            names = "--push-audience",
            paramLabel = "TEXT",
            description = "The audience that those pushes name. Default: --url, then /pubsub.")
    public @Nullable String pushAudience;

    @Option(
            names = "--push-keys",
            paramLabel = "URL",
            description = "Where the keys that sign them are published. Default: Google's.")
    public URI pushKeys = URI.create("https://www.googleapis.com/oauth2/v3/certs");

    @Option(
            names = "--push-only",
            paramLabel = "TABLE",
            split = ",",
            description = "Run no schedule and watch nothing; pushes start these tables, and no others.")
    public List<String> pushOnly = new ArrayList<>();

    @Option(
            names = "--var",
            paramLabel = "NAME=VALUE",
            description = "Set a variable, overriding 'vars' in decant.yaml.")
    public Map<String, String> vars = new LinkedHashMap<>();
}
