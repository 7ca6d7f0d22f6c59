package dev.decant.options;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Options of the source stage: where the inputs are, and how they are fetched. */
public final class SourceOptions implements Cloneable {
    /** What an absent input does to a run. */
    public enum Missing {
        FAIL,
        TRAILING,
        SKIP;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The methods with which an API is asked for data. */
    public enum Method {
        GET,
        POST,
        PUT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = "--from",
            paramLabel = "INPUT",
            description =
                    "One more input: a file, glob or folder; an http(s), sftp, gs, s3, postgresql or mysql URL; or - for"
                            + " standard input.")
    public List<String> from = new ArrayList<>();

    @Option(
            names = "--query",
            paramLabel = "SQL",
            description =
                    "Read the result of this query from a database, rather than a table. It is in the database's own SQL.")
    public @Nullable String query;

    @Option(
            names = "--links",
            paramLabel = "REGEX",
            description =
                    "Treat the input as a web page, and read the files whose links match this regular" + " expression.")
    public @Nullable String links;

    @Option(
            names = "--each",
            paramLabel = "NAME=VALUES",
            description = "Read the input once for each value, which stands in it as $${NAME}: month=01..12 or"
                    + " city=Rome,Oslo.")
    public List<String> each = new ArrayList<>();

    @Option(names = "--params", paramLabel = "NAME=VALUE", description = "A query parameter to add to the URL.")
    public Map<String, String> params = new LinkedHashMap<>();

    @Option(
            names = "--headers",
            paramLabel = "NAME=VALUE",
            preprocessor = HeaderLine.class,
            description = "A request header, also as 'NAME: VALUE'."
                    + " It is sent only to the input's own scheme, host and port.")
    public Map<String, String> headers = new LinkedHashMap<>();

    @Option(
            names = "--body",
            paramLabel = "JSON",
            description = "The body of the request. Placeholders in it are encoded for JSON.")
    public @Nullable String body;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "The request's method: get, post or put. Default: post if there is a --body, else get.")
    public @Nullable Method method;

    @Option(
            names = "--oauth",
            paramLabel = "KEY=VALUE",
            description = "Sign requests with OAuth 2 tokens, which are renewed as needed. The keys are token-url,"
                    + " client-id, client-secret, scope, refresh-token, audience and client-auth (basic or body).")
    public Map<String, String> oauth = new LinkedHashMap<>();

    @Option(
            names = "--rate",
            paramLabel = "COUNT/UNIT",
            description = "The most requests to send to one web server, as in 10/s, 100/min or 5000/h.")
    public @Nullable String rate;

    @Option(
            names = "--as-is",
            description = "Take an API's answer although it lists errors, or has a next page that nothing follows.")
    public boolean asIs;

    @Option(
            names = "--paging",
            paramLabel = "KEY=VALUE",
            description = "Follow the pages of an API, as in --paging style=offset --paging records=.items. The"
                    + " keys are style (offset, page, cursor or link), records, total, next, size, cap, start,"
                    + " param and size-param.")
    public Map<String, String> paging = new LinkedHashMap<>();

    @Option(
            names = "--missing",
            paramLabel = "RULE",
            description = "What an absent input does: fail stops the command (the default), skip passes over it,"
                    + " and trailing does so only at the end of a range.")
    public Missing missing = Missing.FAIL;

    @Option(
            names = "--retries",
            paramLabel = "COUNT",
            description = "How often in a row to try a failed request again. Default: 5.")
    public int retries = 5;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long a server may stay silent before a request counts as failed. Default: 60.")
    public double timeout = 60;

    @Option(
            names = "--ssh-key",
            paramLabel = "FILE",
            description = "The private key for SFTP. Default: those in ~/.ssh.")
    public @Nullable String sshKey;

    @Option(
            names = "--known-hosts",
            paramLabel = "FILE",
            description = "The keys of the SFTP servers to trust. Default: ~/.ssh/known_hosts.")
    public @Nullable String knownHosts;

    @Option(
            names = "--host-key",
            paramLabel = "FINGERPRINT",
            description = "Trust the SFTP server whose key has this fingerprint, written SHA256:..., and no other.")
    public @Nullable String hostKey;

    /** The texts beside {@code from} whose placeholders are filled in for each input. */
    public List<String> requestTemplates() {
        List<String> texts = new ArrayList<>(params.values());
        texts.addAll(headers.values());
        texts.addAll(oauth.values());
        if (links != null) {
            texts.add(links);
        }
        if (body != null) {
            texts.add(body);
        }
        return texts;
    }

    /** A copy under which no input need be there. It shares this one's lists. */
    public SourceOptions skippingMissing() {
        try {
            SourceOptions copy = (SourceOptions) clone();
            copy.missing = Missing.SKIP;
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Takes a header as HTTP and curl write it. */
    static final class HeaderLine implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            if (!rest.isEmpty()) {
                rest.push(rest.pop().replaceFirst("^([\\w-]+): *", "$1="));
            }
            return false;
        }
    }
}
