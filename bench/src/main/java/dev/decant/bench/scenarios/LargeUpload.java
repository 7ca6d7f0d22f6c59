package dev.decant.bench.scenarios;

import dev.decant.bench.data.TaxiTrips;
import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** An upload's memory must not grow with its file. The bucket is S3Proxy's, on this machine's disk. */
final class LargeUpload implements Scenario {
    private static final String KEY = "bench";

    @Override
    public String name() {
        return "large-upload";
    }

    @Override
    public String summary() {
        return "a CSV of five times --size, loaded and uploaded to S3 as one CSV file";
    }

    @Override
    public void run(Bench bench) throws IOException {
        Path csv = TaxiTrips.csv(bench.inputs(), 5 * bench.size());
        Path folder = bench.newFolder();
        Path bucket = Files.createDirectories(folder.resolve("buckets/lake"));
        String url = "http://127.0.0.1:" + freePort();
        Process server = start(folder, url);
        try {
            bench.once(Contender.of("decant load", "decant load trips \"$CSV\" --to s3://lake --layout trips.csv")
                    .after("until grep -q Started \"$LOG\"; do kill -0 \"$SERVER\"; sleep 0.1; done")
                    .with("LOG", folder.resolve("log"))
                    .with("SERVER", server.pid())
                    .with("CSV", csv)
                    .with("AWS_ENDPOINT_URL_S3", url)
                    .with("AWS_REGION", "us-east-1")
                    .with("AWS_ACCESS_KEY_ID", KEY)
                    .with("AWS_SECRET_ACCESS_KEY", KEY)
                    .with("AWS_SESSION_TOKEN", ""));
        } finally {
            server.destroy();
        }
        Path uploaded = bucket.resolve("trips.csv");
        if (linesOf(uploaded) != linesOf(csv)) {
            throw new IOException("the uploaded file has another number of rows than its input");
        }
        bench.say("the uploaded file has all the rows, in %d MB", Files.size(uploaded) / 1_000_000);
    }

    private static Process start(Path folder, String url) throws IOException {
        Path settings =
                Files.writeString(folder.resolve("s3proxy.conf"), """
                s3proxy.endpoint=%1$s
                s3proxy.authorization=aws-v2-or-v4
                s3proxy.identity=%2$s
                s3proxy.credential=%2$s
                jclouds.provider=filesystem
                jclouds.filesystem.basedir=%3$s
                """.formatted(url, KEY, folder.resolve("buckets")));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String jar = System.getProperty("s3proxy.jar", "s3proxy.jar");
        return new ProcessBuilder(java, "-jar", jar, "--properties", settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static long linesOf(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.count();
        }
    }
}
