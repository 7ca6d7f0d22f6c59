package dev.decant.cli.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeGoogle.Fault;
import dev.decant.cli.harness.S3Proxy;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.connectors.bucket.AwsSignIn;
import dev.decant.connectors.bucket.S3Api;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.S3Object;

/** S3, through Amazon's client and S3Proxy. */
class S3Test extends BucketContract {
    @AutoClose
    static S3Proxy server;

    private String prefix = UUID.randomUUID().toString();

    @BeforeAll
    static void start(@TempDir Path settings) throws IOException, InterruptedException {
        server = new S3Proxy(settings);
    }

    @Override
    String to() {
        return "s3://lake/" + prefix;
    }

    @Override
    Decant connected(Decant decant) {
        return server.serving(decant);
    }

    @Override
    Map<String, byte[]> stored() {
        Map<String, byte[]> files = new TreeMap<>();
        for (S3Object object : server.client
                .listObjectsV2(list -> list.bucket("lake").prefix(prefix + "/"))
                .contents()) {
            String path = object.key().substring(prefix.length() + 1);
            if (!path.startsWith(".") && !path.endsWith("/")) {
                files.put(
                        path,
                        server.client
                                .getObjectAsBytes(get -> get.bucket("lake").key(object.key()))
                                .asByteArray());
            }
        }
        return files;
    }

    @Override
    void store(String path, byte[] bytes) {
        server.client.putObject(put -> put.bucket("lake").key(prefix + "/" + path), RequestBody.fromBytes(bytes));
    }

    @Override
    void remove(String path) {
        server.client.deleteObject(delete -> delete.bucket("lake").key(prefix + "/" + path));
    }

    @Override
    String endpointVariable() {
        return "AWS_ENDPOINT_URL";
    }

    @Override
    Decant denied(Decant decant) {
        return decant.withEnv("AWS_SECRET_ACCESS_KEY", "wrong");
    }

    @Override
    void inject(Supplier<Fault> chooser) {
        server.relay.inject(request -> chooser.get());
    }

    @Override
    void empty() {
        prefix = UUID.randomUUID().toString();
    }

    @AfterEach
    void stopFaults() {
        inject(() -> Fault.NONE);
    }

    @Test
    void aMultipartUploadOutlivesAFailedPartAndALostCompletion() {
        String csv = largeCsv();
        Set<String> seen = ConcurrentHashMap.newKeySet();
        server.relay.inject(request -> {
            if (request.contains("partNumber=2") && seen.add("part")) {
                return Fault.ERROR_AFTERWARDS;
            }
            return request.matches("POST .*uploadId.*") && seen.add("completion") ? Fault.LOST_REPLY : Fault.NONE;
        });

        load(project("a.csv", csv), "--layout", "a.csv").succeeded();

        assertThat(seen).hasSize(2);
        assertThat(Arrays.mismatch(stored().get("a.csv"), csv.getBytes(UTF_8))).isEqualTo(-1);
    }

    @Test
    void aListingIsReadToItsLastPage() {
        for (int file = 0; file < 1001; file++) {
            store(file + ".txt", new byte[1]);
        }
        store("last.csv", "n\n1\n".getBytes(UTF_8));

        assertThat(project().output("cat", to() + "/*.csv")).isEqualTo("n\n1\n");
    }

    @Test
    void missingCredentialsAreOneError() {
        assertThatThrownBy(() -> new S3Api(Place.NOWHERE, Map.of(), new AwsSignIn(() -> {
                    throw SdkClientException.create(
                            "Unable to load credentials from any of the providers in the chain");
                })))
                .isInstanceOfSatisfying(
                        DecantException.class,
                        error -> assertThat(error.failure()).isEqualTo(Failure.SERVICE))
                .hasMessage("no usable credentials for S3");
    }

    @Test
    void aWebIdentityIsTradedForKeys() throws IOException, InterruptedException {
        try (TestWebServer aws = TestWebServer.start()) {
            aws.serve("/", """
        <AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
        <AccessKeyId>id</AccessKeyId><SecretAccessKey>key</SecretAccessKey><SessionToken>traded</SessionToken>
        <Expiration>2999-01-01T00:00:00Z</Expiration>
        </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>""");
            Decant decant = Decant.in(folder);
            ProcessBuilder cat = decant.process(List.of(), "cat", "s3://lake/a.csv");
            cat.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
            cat.environment()
                    .putAll(Map.of(
                            "AWS_ENDPOINT_URL",
                            aws.url(""),
                            "AWS_REGION",
                            "us-east-1",
                            "AWS_EC2_METADATA_DISABLED",
                            "true",
                            "AWS_ROLE_ARN",
                            "arn:aws:iam::123456789012:role/etl",
                            "AWS_WEB_IDENTITY_TOKEN_FILE",
                            decant.write("token", "jwt").toString()));
            cat.start().waitFor();

            assertThat(aws.requests("/lake/a.csv"))
                    .extracting(request -> request.header("X-Amz-Security-Token"))
                    .containsExactly("traded");
        }
    }
}
