package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.SourceOptions;
import dev.decant.report.Secrets;
import dev.decant.report.UrlPasswords;
import dev.decant.scratch.Scratch;
import dev.decant.source.http.Links;
import dev.decant.source.http.SharedAnswers;
import dev.decant.source.http.Urls;
import dev.decant.source.http.WebClient;
import dev.decant.source.http.WebPage;
import dev.decant.source.http.WebRequest;
import dev.decant.source.paging.PagedRecords;
import dev.decant.source.paging.Paging;
import dev.decant.source.transfer.Download;
import dev.decant.source.transfer.RemoteFile;
import dev.decant.source.transfer.Retries;
import dev.decant.template.Percent;
import dev.decant.template.Placement;
import dev.decant.template.Rendered;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the targets of one filled-in location, by its scheme and by {@code links} and {@code paging}. */
final class Locator {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+)://");
    /** Stands for the folder of a saved page while its links are resolved. No request is ever sent to it. */
    private static final String SAVED_SITE = "http://saved-page.invalid/";

    private final SourceOptions options;
    private final SourceContext context;
    private final Secrets secrets;
    private final Scratch scratch;
    private final LocalFiles localFiles;
    private final Remotes remotes;
    private final @Nullable Paging paging;
    private final Map<String, WebPage> linkPages = new HashMap<>();
    private final Map<String, List<String>> credentialsByName = new HashMap<>();
    private @Nullable WebClient client;

    Locator(SourceOptions options, SourceContext context, Origins origins, LocalFiles localFiles) {
        if (options.links != null && !options.paging.isEmpty()) {
            throw DecantException.usage("--links and --paging do not go together", "remove one of them");
        }
        this.options = options;
        this.context = context;
        this.secrets = context.variables().secrets();
        this.scratch = origins.scratch();
        this.localFiles = localFiles;
        this.remotes = new Remotes(options, context, origins);
        this.paging = options.paging.isEmpty() ? null : Paging.of(options.paging);
    }

    /** The scheme in lower case; that of a path is {@code file}. */
    static String schemeOf(Rendered location) {
        Matcher scheme = SCHEME.matcher(location.text());
        return scheme.lookingAt() ? scheme.group(1).toLowerCase(Locale.ROOT) : "file";
    }

    /** Throws an error of the kind {@code MISSING} rather than return none. */
    List<ResolvedSource> find(Template from, Variables variables) throws IOException {
        Rendered location = from.render(variables, Placement.LOCATION);
        String scheme = schemeOf(location);
        if (Urls.isWeb(location.text())) {
            return onWeb(distinct(Requests.of(from, options, variables, context)), variables);
        }
        if (location.text().startsWith("file://")) {
            String path = Percent.decode(location.text().replaceFirst("^file://(localhost)?", ""));
            return refine(localFiles.find(new Rendered(path, location.name())), variables);
        }
        if (scheme.equals("file")) {
            String pattern = from.render(variables, Placement.GLOB).text();
            return refine(localFiles.find(new Rendered(pattern, location.name())), variables);
        }
        return refine(remotes.find(scheme, location), variables);
    }

    /** Reads files as saved pages, if {@code links} or {@code paging} says that they are. */
    List<ResolvedSource> refine(List<ResolvedSource> files, Variables variables) throws IOException {
        List<ResolvedSource> targets = new ArrayList<>();
        for (ResolvedSource file : files) {
            if (options.links != null) {
                targets.addAll(linkedFromSaved(file, regex(options.links, variables)));
            } else if (paging != null) {
                targets.add(savedPage(file, paging));
            } else {
                targets.add(file);
            }
        }
        return targets;
    }

    private List<ResolvedSource> onWeb(WebRequest request, Variables variables) throws IOException {
        WebClient web = client();
        Paging rules = paging;
        if (rules != null) {
            return List.of(new ResolvedSource(
                    request.name(),
                    Origin.Kind.PAGED,
                    null,
                    canStream -> contentOf(
                            PagedRecords.open(
                                    web,
                                    request,
                                    rules,
                                    context.encoding(),
                                    context.reporter(),
                                    context.web().answers()),
                            canStream)));
        }
        if (options.links == null) {
            return List.of(shared(web.file(request), request));
        }
        WebPage page = linkPages.get(request.name());
        if (page == null) {
            page = web.page(request, "text/html, */*", context.reporter());
            linkPages.put(request.name(), page);
        }
        Links links = new Links(
                Place.of(request.name()),
                page.body(),
                page.encoding(),
                page.request().address());
        List<ResolvedSource> targets = new ArrayList<>();
        for (String url : links.matching(regex(options.links, variables))) {
            WebRequest link = request.followToGet(url, secrets.redactUrl(url));
            targets.add(remotes.target(web.file(distinct(
                    link.withholdsHeaders() ? link : link.named(link.name() + Requests.headerValuesIn(request))))));
        }
        return targets;
    }

    /** A download that other tables of the run may want too. */
    private ResolvedSource shared(RemoteFile file, WebRequest request) {
        ResolvedSource download = remotes.target(file);
        SharedAnswers answers = context.web().answers();
        if (answers == null) {
            return download;
        }
        List<Object> key = List.of(request.fingerprint(), options.asIs);
        return new ResolvedSource(
                download.name(),
                download.kind(),
                null,
                canStream -> answers.once(key, Content.class, () -> {
                    // The project keeps one copy for a name, which a request with other headers would replace while it
                    // is read.
                    if (answers.once(List.of(file.identity()), Object.class, () -> key)
                            .equals(key)) {
                        return download.fetcher().fetch(false);
                    }
                    Path copy = answers.copyOf(
                            Download.of(file, new Retries(file.name(), options.retries, context.reporter())));
                    return Content.ofFile(copy, Files.size(copy), null);
                }));
    }

    private List<ResolvedSource> linkedFromSaved(ResolvedSource page, Rendered regex) throws IOException {
        Path pageFile = page.localFile();
        Path folder = pageFile == null ? context.base().toAbsolutePath() : Objects.requireNonNull(pageFile.getParent());
        List<ResolvedSource> targets = new ArrayList<>();
        for (String url : new Links(Place.of(page.name()), bytesOf(page), null, SAVED_SITE).matching(regex)) {
            if (url.startsWith(SAVED_SITE)) {
                String path = Percent.decode(url.substring(SAVED_SITE.length()).replaceFirst("\\?.*", ""));
                Path file = Path.of(folder.toString(), path).normalize();
                if (!file.startsWith(folder.normalize())) {
                    throw DecantException.badData(
                            Place.of(page.name()),
                            "the link " + path + " leads out of the page's folder",
                            "narrow --links");
                }
                targets.add(localFiles.target(file, false));
            } else {
                WebRequest request = WebRequest.of(new Rendered(url, secrets.redactUrl(url)), Map.of(), secrets);
                targets.add(remotes.target(client().file(distinct(request))));
            }
        }
        return targets;
    }

    /** Of two inputs with one name only one is read, and a password is no part of a name. */
    private WebRequest distinct(WebRequest request) {
        List<String> credentials = UrlPasswords.keysIn(request.address());
        if (!credentialsByName
                .computeIfAbsent(request.name(), name -> credentials)
                .equals(credentials)) {
            throw DecantException.usage(
                    Place.of(request.name()),
                    "two inputs differ only in a password, and so would have one name",
                    "give each its password as a ${env.NAME} of its own");
        }
        return request;
    }

    private ResolvedSource savedPage(ResolvedSource file, Paging rules) {
        Origin.Kind kind = file.kind() == Origin.Kind.STREAM ? Origin.Kind.STREAM : Origin.Kind.PAGED;
        return new ResolvedSource(
                file.name(),
                kind,
                file.localFile(),
                canStream -> contentOf(
                        PagedRecords.ofSavedPage(bytesOf(file), context.encoding(), Place.of(file.name()), rules),
                        canStream));
    }

    private Content contentOf(InputStream records, boolean canStream) throws IOException {
        return canStream ? Content.ofStream(records, -1) : Content.copyOf(records, scratch);
    }

    private WebClient client() {
        if (client == null) {
            client = new WebClient(options, context.environment(), secrets, context.web());
        }
        return client;
    }

    private static Rendered regex(String links, Variables variables) {
        return Template.parse(links).render(variables, Placement.REGEX);
    }

    private static byte[] bytesOf(ResolvedSource file) throws IOException {
        try (InputStream bytes = file.fetcher().fetch(true).open()) {
            return bytes.readAllBytes();
        }
    }
}
