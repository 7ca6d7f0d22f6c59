package dev.decant.connectors.bucket;

import com.google.common.base.Throwables;
import dev.decant.connectors.retry.CloudRetries;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.report.Secrets;
import dev.decant.source.http.Network;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** The way to S3: its endpoint, the user's credentials, retries, and errors of one line. */
public final class S3Api implements AutoCloseable {
    private static final int CONNECT_MILLISECONDS = 10_000;
    private static final int READ_MILLISECONDS = 120_000;

    private final Place place;
    private final String endpoint;
    private final S3Client client;

    /** Signs in at once, so that missing credentials are told apart from any later failure. */
    public S3Api(Place place, Map<String, String> environment, AwsSignIn signIn) {
        this.place = place;
        this.endpoint = firstOf(environment, "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL");
        keysFrom(signIn);
        Network network = new Network(environment, new Secrets());
        S3ClientBuilder builder = S3Client.builder()
                .httpClient(UrlConnectionHttpClient.create(uri -> open(network, uri)))
                .credentialsProvider(() -> keysFrom(signIn))
                .region(regionOf(environment))
                .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry()))
                // Uploads carry a Content-MD5 instead, which every server that speaks S3 verifies.
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        if (endpoint.isEmpty()) {
            builder.crossRegionAccessEnabled(true);
        } else if (endpoint.matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
            builder.endpointOverride(URI.create(endpoint)).forcePathStyle(true);
        } else {
            throw DecantException.usage(place, "AWS_ENDPOINT_URL is not a URL", "write it as https://HOST:PORT");
        }
        this.client = builder.build();
    }

    static S3Api of(Place place, Map<String, String> environment) {
        try {
            return new S3Api(place, environment, AwsSignIn.of(environment));
        } catch (IllegalArgumentException malformed) {
            throw DecantException.usage(
                    place,
                    "cannot read the settings of AWS: " + malformed.getMessage(),
                    "correct ~/.aws/config and ~/.aws/credentials");
        }
    }

    /** Makes a request that may safely be made twice, again and again while its failure may pass. */
    <T> T call(Function<S3Client, T> request) {
        return callUnless(Set.of(), request).orElseThrow();
    }

    /** As {@link #call}, but an answer with one of these statuses is no failure and gives nothing. */
    <T> Optional<T> callUnless(Set<Integer> statuses, Function<S3Client, T> request) {
        try {
            return Optional.of(CloudRetries.call(() -> request.apply(client), S3Api::isPassing));
        } catch (S3Exception refusal) {
            if (statuses.contains(refusal.statusCode()) && !codeOf(refusal).equals("NoSuchBucket")) {
                return Optional.empty();
            }
            throw explain(refusal);
        } catch (SdkException | IOException | UncheckedIOException failure) {
            if (Network.isDistrust(failure)) {
                throw error("the certificate of S3 is not trusted", Network.TRUST_IT, failure);
            }
            Throwable cause = Throwables.getRootCause(failure);
            throw error(
                    "cannot reach S3" + (endpoint.isEmpty() ? "" : " at " + endpoint) + ": "
                            + (cause instanceof UnknownHostException ? "unknown host " : "") + cause.getMessage(),
                    "check the network, and run it again",
                    failure);
        }
    }

    @Override
    public void close() {
        client.close();
    }

    /** Each request asks again, since a session may end in the middle of a run. */
    private AwsCredentials keysFrom(AwsSignIn signIn) {
        try {
            return signIn.provider().resolveCredentials();
        } catch (RuntimeException failure) {
            // Providers fail with many kinds of exception, and the search's message lists every place where it has
            // looked.
            throw error("no usable credentials for S3", signIn.remedy(), failure);
        }
    }

    private static HttpURLConnection open(Network network, URI uri) {
        try {
            HttpURLConnection connection = network.open(uri.toURL());
            connection.setConnectTimeout(CONNECT_MILLISECONDS);
            connection.setReadTimeout(READ_MILLISECONDS);
            return connection;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private DecantException explain(S3Exception refusal) {
        String code = codeOf(refusal);
        if (refusal.statusCode() == 401 || refusal.statusCode() == 403) {
            return error(
                    "S3 denies permission" + (code.isEmpty() ? "" : ": " + code),
                    "check the credentials, and that they may list, read and (for --to) write and delete there",
                    refusal);
        }
        return error(
                ("S3 answered " + refusal.statusCode() + " " + code).strip(),
                isPassing(refusal) ? "run it again later" : "check the bucket's name, and AWS_REGION",
                refusal);
    }

    private static String codeOf(S3Exception refusal) {
        return refusal.awsErrorDetails() == null
                ? ""
                : Objects.toString(refusal.awsErrorDetails().errorCode(), "");
    }

    private static boolean isPassing(Throwable failure) {
        if (failure instanceof S3Exception refusal) {
            return (refusal.statusCode() >= 500 && refusal.statusCode() != 501)
                    || refusal.statusCode() == 429
                    || Set.of("RequestTimeout", "BadDigest", "InternalError").contains(codeOf(refusal));
        }
        List<Throwable> causes = Throwables.getCausalChain(failure);
        return causes.stream().anyMatch(IOException.class::isInstance)
                && causes.stream().noneMatch(CloudRetries::isUnreachable);
    }

    /** Asks no metadata server: a bucket in another region says so itself. */
    private static Region regionOf(Map<String, String> environment) {
        String named = firstOf(environment, "AWS_REGION", "AWS_DEFAULT_REGION");
        try {
            return named.isEmpty() ? new AwsProfileRegionProvider().getRegion() : Region.of(named);
        } catch (SdkException noProfile) {
            return Region.US_EAST_1;
        }
    }

    static String firstOf(Map<String, String> environment, String... names) {
        return Stream.of(names)
                .map(name -> environment.getOrDefault(name, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    private DecantException error(String reason, String remedy, Throwable cause) {
        return new DecantException(Failure.SERVICE, place, reason, remedy, cause);
    }
}
