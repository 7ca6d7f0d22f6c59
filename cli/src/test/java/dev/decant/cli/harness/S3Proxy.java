package dev.decant.cli.harness;

import dev.decant.cli.Decant;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** An S3 server on loopback, with the bucket {@code lake} in its memory. Maven puts its jar in {@code target}. */
public final class S3Proxy implements AutoCloseable {
    private static final String KEY = "test";
    private static final String SECRET = "testsecret";

    public final S3Client client;

    public final FaultyRelay relay;

    private final Process process;

    public S3Proxy(Path folder) throws IOException, InterruptedException {
        int port = Loopback.freePort();
        String url = "http://127.0.0.1:" + port;
        Path settings = Files.write(
                folder.resolve("s3proxy.conf"),
                List.of(
                        "s3proxy.endpoint=" + url,
                        "s3proxy.authorization=aws-v2-or-v4",
                        "s3proxy.identity=" + KEY,
                        "s3proxy.credential=" + SECRET,
                        "jclouds.provider=transient",
                        "jclouds.identity=unused",
                        "jclouds.credential=unused"));
        Path jar = Path.of(Files.isDirectory(Path.of("cli")) ? "cli" : "", "target", "s3proxy.jar");
        Path log = folder.resolve("s3proxy.log");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        process = new ProcessBuilder(
                        java, "-XX:TieredStopAtLevel=1", "-jar", jar.toString(), "--properties", settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (!Files.readString(log).contains("Started")) {
            if (process.waitFor(100, TimeUnit.MILLISECONDS)) {
                throw new IOException("S3Proxy did not start: " + Files.readString(log));
            }
        }
        relay = new FaultyRelay(port);
        client = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .endpointOverride(URI.create(url))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(() -> AwsBasicCredentials.create(KEY, SECRET))
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .build();
        client.createBucket(create -> create.bucket("lake"));
    }

    public Decant serving(Decant decant) {
        return decant.withEnv("AWS_ENDPOINT_URL", relay.url())
                .withEnv("AWS_REGION", "us-east-1")
                .withEnv("AWS_ACCESS_KEY_ID", KEY)
                .withEnv("AWS_SECRET_ACCESS_KEY", SECRET);
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        client.close();
        relay.close();
    }
}
