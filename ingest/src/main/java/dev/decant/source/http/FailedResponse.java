package dev.decant.source.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.report.Secrets;
import dev.decant.report.UrlPasswords;
import dev.decant.source.transfer.TryLater;
import dev.decant.template.Percent;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Works out what a failure status means: an absent input, a reason to try later, or the end of the run. */
final class FailedResponse {
    /** The cause of a plain refusal. */
    static final class Status extends Exception {
        private static final long serialVersionUID = 1L;

        final int code;

        Status(int code) {
            super("HTTP " + code);
            this.code = code;
        }
    }

    private static final Set<Integer> ABSENT = Set.of(404, 410);

    static final Set<Integer> PASSING = Set.of(408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524, 529);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
    private static final Pattern QUOTA = Pattern.compile("(?i)access.limit.reached|quota|daily.?limit");
    private static final Pattern BRIEF_LIMIT = Pattern.compile("(?i)per.(\\d+.)?(second|minute)");
    private static final int BODY_READ = 16 << 10;
    private static final int BODY_SHOWN = 200;
    /** A smaller reset time is a number of seconds to wait, and a larger one a moment in Unix time. */
    private static final long EARLIEST_MOMENT = 1_000_000_000;

    private final WebResponse response;
    private final Place place;
    private final String body;
    private final Instant now;

    FailedResponse(WebResponse response, Secrets secrets) {
        this.response = response;
        this.place = Place.of(response.request().name());
        // A key may be a plain word, which must not vanish from the names of other inputs.
        Secrets keys = new Secrets();
        UrlPasswords.keysIn(response.request().address()).forEach(key -> keys.addPassword(Percent.decode(key)));
        this.body = keys.redact(secrets.redact(startOfBody(response)));
        this.now = response.time("Date", Instant.now());
    }

    void raise() throws TryLater {
        int status = response.status();
        String reason = "the server answered " + status + quotedBody();
        boolean isSpent = limitHeader("Remaining").equals("0");
        boolean hasRetryAfter = !response.header("Retry-After").isEmpty();
        boolean isLimited = status == 429 || (status == 403 && (isSpent || hasRetryAfter || mentionsQuota()));
        if (isLimited || PASSING.contains(status)) {
            Duration wait = hasRetryAfter ? retryAfter() : isSpent ? untilReset() : Duration.ZERO;
            if (wait.compareTo(LONGEST_WAIT) > 0 || (isLimited && !hasRetryAfter && mentionsQuota())) {
                throw DecantException.service(
                        place,
                        isLimited ? "the quota is used up: " + reason : reason,
                        wait.isZero()
                                ? "run again once it has been renewed"
                                : "run again after " + now.plus(wait).truncatedTo(ChronoUnit.SECONDS));
            }
            throw new TryLater(reason, wait);
        }
        Status cause = new Status(status);
        // Some hosts answer 403 for a file that is not there, so as not to tell strangers which are.
        throw ABSENT.contains(status) || (status == 403 && !response.request().hasCredentials())
                ? new DecantException(
                        Failure.MISSING, place, reason, remedy() + "; if it may be absent, set --missing", cause)
                : new DecantException(Failure.SERVICE, place, reason, remedy(), cause);
    }

    private String remedy() {
        int status = response.status();
        if (status == 407) {
            return "put the proxy's user and password into its environment variable";
        }
        if (status != 401 && status != 403) {
            return "check the URL";
        }
        return response.request().withholdsHeaders()
                ? "the request was led to another scheme, host or port, which gets no --headers; name that one itself"
                : "check the URL and the credentials";
    }

    private boolean mentionsQuota() {
        return !body.startsWith("<")
                && QUOTA.matcher(body).find()
                && !BRIEF_LIMIT.matcher(body).find();
    }

    private Duration retryAfter() {
        String seconds = response.header("Retry-After");
        return seconds.matches("\\d{1,9}(\\.\\d+)?")
                ? Duration.ofMillis((long) (Double.parseDouble(seconds) * 1000))
                : until(response.time("Retry-After", now));
    }

    private Duration untilReset() {
        String reset = limitHeader("Reset").isEmpty() ? limitHeader("ResetTime") : limitHeader("Reset");
        if (reset.matches("\\d{1,10}")) {
            long seconds = Long.parseLong(reset);
            return seconds < EARLIEST_MOMENT ? Duration.ofSeconds(seconds) : until(Instant.ofEpochSecond(seconds));
        }
        try {
            return until(OffsetDateTime.parse(reset).toInstant());
        } catch (DateTimeParseException unsaid) {
            return Duration.ZERO;
        }
    }

    private Duration until(Instant moment) {
        return moment.isAfter(now) ? Duration.between(now, moment) : Duration.ZERO;
    }

    private String limitHeader(String suffix) {
        String standard = response.header("RateLimit-" + suffix);
        return standard.isEmpty() ? response.header("X-RateLimit-" + suffix) : standard;
    }

    /** An API says what is wrong in its body. The markup of a web page says nothing. */
    private String quotedBody() {
        if (body.isEmpty() || body.startsWith("<") || body.contains("\uFFFD")) {
            return "";
        }
        return " (" + shortened(body) + ")";
    }

    /** A server's text as part of one line. */
    static String shortened(String text) {
        String line = text.replaceAll("[\\s\\p{Cc}]+", " ");
        return line.length() > BODY_SHOWN ? line.substring(0, BODY_SHOWN) + "..." : line;
    }

    private static String startOfBody(WebResponse response) {
        try (InputStream body = response.isGzipped() ? new GZIPInputStream(response.body()) : response.body()) {
            return new String(body.readNBytes(BODY_READ), UTF_8).strip();
        } catch (IOException statusMustDo) {
            return "";
        }
    }
}
