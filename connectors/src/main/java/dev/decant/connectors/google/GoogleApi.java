package dev.decant.connectors.google;

import com.google.api.client.googleapis.json.GoogleJsonError;
import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.googleapis.services.json.AbstractGoogleJsonClient;
import com.google.api.client.http.HttpBackOffIOExceptionHandler;
import com.google.api.client.http.HttpBackOffUnsuccessfulResponseHandler;
import com.google.api.client.http.HttpIOExceptionHandler;
import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpRequestInitializer;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.HttpUnsuccessfulResponseHandler;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.api.client.json.JsonFactory;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.client.util.BackOff;
import com.google.api.client.util.ExponentialBackOff;
import com.google.auth.Retryable;
import com.google.auth.ServiceAccountSigner;
import com.google.auth.http.HttpCredentialsAdapter;
import com.google.auth.oauth2.GoogleCredentials;
import dev.decant.connectors.retry.CloudRetries;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.report.Secrets;
import dev.decant.source.http.Network;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The way to one of Google's services: its endpoint, the user's credentials, retries, and errors of one line. */
public final class GoogleApi {
    private static final String KEY_FILE = "GOOGLE_APPLICATION_CREDENTIALS";
    private static final String SCOPE = "https://www.googleapis.com/auth/cloud-platform";
    private static final String SIGN_IN = "run gcloud auth application-default login, or set " + KEY_FILE;
    private static final int CONNECT_MILLISECONDS = 10_000;
    private static final int READ_MILLISECONDS = 120_000;

    /** The clients log each retry with a stack trace. The field keeps the setting from being collected. */
    private static final Logger LOG = Logger.getLogger("com.google");

    private final String service;
    private final Place place;
    private final String emulator;
    private final HttpTransport transport;
    private final @Nullable HttpCredentialsAdapter credentials;

    /** Finds credentials, which then renew themselves over the transport. */
    @FunctionalInterface
    public interface SignIn {
        GoogleCredentials over(HttpTransport transport) throws IOException;
    }

    /** Something that talks to Google. */
    @FunctionalInterface
    public interface Call<T> {
        T run() throws IOException;
    }

    /** The constructor of a generated client's builder. */
    @FunctionalInterface
    public interface Builder<B extends AbstractGoogleJsonClient.Builder> {
        B create(HttpTransport transport, JsonFactory json, HttpRequestInitializer initializer);
    }

    /**
     * Signs in, unless there is an emulator.
     *
     * @param emulator its address, or empty for Google's own
     */
    public GoogleApi(String service, Place place, String emulator, Map<String, String> environment, SignIn signIn) {
        LOG.setLevel(Level.OFF);
        this.service = service;
        this.place = place;
        this.emulator = emulator;
        this.transport = transportIn(environment);
        try {
            this.credentials = emulator.isEmpty()
                    ? new HttpCredentialsAdapter(signIn.over(transport).createScoped(SCOPE))
                    : null;
        } catch (IOException | IllegalArgumentException failure) {
            // Google's own message runs on into advice and links.
            String cause = firstLine(failure.getMessage()).replaceFirst("\\. .*", "");
            throw error("no usable credentials for " + service + ": " + cause, SIGN_IN, failure);
        }
    }

    /**
     * Uses Application Default Credentials, or none if the environment names an emulator.
     *
     * @param emulatorVariable such as {@code STORAGE_EMULATOR_HOST}
     */
    public static GoogleApi of(String service, Place place, String emulatorVariable, Map<String, String> environment) {
        String keyFile = environment.getOrDefault(KEY_FILE, "");
        return new GoogleApi(service, place, environment.getOrDefault(emulatorVariable, ""), environment, transport -> {
            if (keyFile.isEmpty()) {
                return GoogleCredentials.getApplicationDefault(() -> transport);
            }
            try (InputStream key = new FileInputStream(keyFile)) {
                return GoogleCredentials.fromStream(key, () -> transport);
            }
        });
    }

    /** Prepares a client, as in {@code api.client(Storage.Builder::new).build()}. */
    public <B extends AbstractGoogleJsonClient.Builder> B client(Builder<B> constructor) {
        B builder = constructor.create(transport, GsonFactory.getDefaultInstance(), this::initialize);
        builder.setApplicationName("decant");
        if (!emulator.isEmpty()) {
            builder.setRootUrl(emulator.contains("://") ? emulator : "http://" + emulator);
        }
        return builder;
    }

    /** The service account that the credentials belong to; nothing for a person, or for an emulator. */
    public Optional<String> serviceAccount() {
        return credentials != null && credentials.getCredentials() instanceof ServiceAccountSigner account
                ? Optional.of(account.getAccount())
                : Optional.empty();
    }

    /** Makes a request that may safely be made twice, again and again while its failure may pass. */
    public <T> T call(Call<T> request) {
        try {
            return CloudRetries.call(request::run, GoogleApi::isPassing);
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    /** As {@link #call}, but an answer with this status, such as 404, is no failure and gives nothing. */
    public <T> Optional<T> callUnless(int status, Call<T> request) {
        return call(() -> {
            try {
                return Optional.of(request.run());
            } catch (HttpResponseException refusal) {
                if (refusal.getStatusCode() == status) {
                    return Optional.<T>empty();
                }
                throw refusal;
            }
        });
    }

    /** The error for a permission that is lacking, given the service's own words. */
    public DecantException denied(String message) {
        return error(
                service + " denies permission: " + firstLine(message),
                "grant it to the account of these credentials, or use another's",
                null);
    }

    /** The service's own words in a refusal. */
    public static String messageOf(HttpResponseException refusal) {
        GoogleJsonError details = refusal instanceof GoogleJsonResponseException json ? json.getDetails() : null;
        return firstLine(details == null ? refusal.getMessage() : details.getMessage());
    }

    /** Only an emulator and the machine's own metadata server speak plain HTTP, and no proxy may see the latter's tokens. */
    private static HttpTransport transportIn(Map<String, String> environment) {
        Network network = new Network(environment, new Secrets());
        return new NetHttpTransport.Builder()
                .setConnectionFactory(url -> url.getProtocol().equals("https")
                        ? network.open(url)
                        : (HttpURLConnection) url.openConnection(Proxy.NO_PROXY))
                .build();
    }

    private void initialize(HttpRequest request) throws IOException {
        request.setConnectTimeout(CONNECT_MILLISECONDS).setReadTimeout(READ_MILLISECONDS);
        if (credentials != null) {
            credentials.initialize(request);
        }
        // With these the client resumes an upload, whose chunks are its only PUTs; call() repeats the rest.
        HttpUnsuccessfulResponseHandler onStatus = new HttpBackOffUnsuccessfulResponseHandler(backOff());
        HttpIOExceptionHandler onFailure = new HttpBackOffIOExceptionHandler(backOff());
        request.setUnsuccessfulResponseHandler((sent, response, canRetry) -> (credentials != null
                        && credentials.handleResponse(sent, response, canRetry))
                || (sent.getRequestMethod().equals("PUT") && onStatus.handleResponse(sent, response, canRetry)));
        request.setIOExceptionHandler((sent, canRetry) ->
                sent.getRequestMethod().equals("PUT") && onFailure.handleIOException(sent, canRetry));
    }

    private static BackOff backOff() {
        return new ExponentialBackOff.Builder()
                .setInitialIntervalMillis((int) CloudRetries.BACKOFF.first().toMillis())
                .build();
    }

    private static boolean isPassing(Throwable failure) {
        if (failure instanceof HttpResponseException refusal) {
            int status = refusal.getStatusCode();
            return status >= 500
                    || status == 408
                    || status == 429
                    || String.valueOf(refusal.getContent()).contains("ateLimitExceeded");
        }
        if (failure instanceof Retryable signIn) {
            return signIn.isRetryable() && !CloudRetries.isUnreachable(failure.getCause());
        }
        return failure instanceof IOException
                && !CloudRetries.isUnreachable(failure)
                && !(failure instanceof FileNotFoundException);
    }

    private DecantException explain(Throwable failure) {
        if (Network.isDistrust(failure)) {
            return error("the certificate of " + service + " is not trusted", Network.TRUST_IT, failure);
        }
        if (failure instanceof HttpResponseException refusal) {
            String message = messageOf(refusal);
            if (refusal.getStatusCode() == 401) {
                return error(service + " does not accept the credentials: " + message, SIGN_IN, failure);
            }
            if (refusal.getStatusCode() == 403
                    && !String.valueOf(refusal.getContent()).contains("Exceeded")) {
                return denied(message);
            }
            return error(
                    service + " answered " + refusal.getStatusCode() + ": " + message,
                    isPassing(failure) ? "run it again later" : "check the address and the project's settings",
                    failure);
        }
        if (failure instanceof Retryable) {
            return error("cannot sign in to " + service + ": " + firstLine(failure.getMessage()), SIGN_IN, failure);
        }
        return error(
                "cannot reach " + service + (emulator.isEmpty() ? "" : " at " + emulator) + ": "
                        + (failure instanceof UnknownHostException ? "unknown host " : "")
                        + firstLine(failure.getMessage()),
                "check the network, and run it again",
                failure);
    }

    private DecantException error(String reason, String remedy, @Nullable Throwable cause) {
        return new DecantException(Failure.SERVICE, place, reason, remedy, cause);
    }

    private static String firstLine(@Nullable String message) {
        return String.valueOf(message).strip().lines().findFirst().orElse("");
    }
}
