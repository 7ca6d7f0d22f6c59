package dev.decant.source.paging;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.JsonNumber;
import dev.decant.json.Value;
import dev.decant.report.Reporter;
import dev.decant.source.http.SharedAnswers;
import dev.decant.source.http.WebClient;
import dev.decant.source.http.WebPage;
import dev.decant.source.http.WebRequest;
import dev.decant.source.paging.Paging.Style;
import dev.decant.source.transfer.Retries;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Asks for one page after another, and decides where they end. It goes by the records received, since APIs clamp the
 * size that they are asked for: a short page is not the last.
 */
final class Paginator {
    private static final String ACCEPTED = "application/json, */*";

    private final WebClient client;
    private final WebRequest first;
    private final Paging paging;
    private final Charset encoding;
    private final Reporter reporter;
    private final @Nullable SharedAnswers shared;
    private final Place place;
    private final Repeats repeats = new Repeats();
    private final MovedRecords moves = new MovedRecords();
    private final Set<String> followed = new HashSet<>();
    private @Nullable WebRequest request;
    /** The first record of each numbered page. */
    private final Set<Value> openers = new HashSet<>();

    private int pageCount;
    private long received;
    private long total = Page.UNKNOWN_TOTAL;
    private long growth;
    private long fullSize;
    private boolean wasShort;

    Paginator(
            WebClient client,
            WebRequest first,
            Paging paging,
            Charset encoding,
            Reporter reporter,
            @Nullable SharedAnswers shared) {
        this.shared = shared;
        this.client = client;
        this.first = first;
        this.paging = paging;
        this.encoding = encoding;
        this.reporter = reporter;
        this.place = Place.of(first.name());
        this.fullSize = paging.size;
        this.request = isCounted() ? counted() : sized();
    }

    boolean hasNext() {
        return request != null;
    }

    /** The records of the next page, which may be none. */
    List<Value> next() throws IOException {
        WebRequest asked = request;
        WebPage answer = asked == null ? null : fetch(asked);
        request = null;
        if (asked == null || answer == null) {
            finish();
            return List.of();
        }
        Page page = new Page(place, ++pageCount, answer.headers(), answer.body(), encoding);
        if (paging.records == null || !paging.records.startsAt("errors")) {
            client.requireNoErrors(place, page.body());
        }
        List<Value> records = page.records(paging);
        List<Value> capped = records.subList(0, (int) Math.min(records.size(), paging.cap - received));
        List<Value> kept = repeats.sift(capped).orElse(null);
        if (kept == null) {
            fallShort(
                    "page " + pageCount + " repeats an earlier page",
                    "check that the API pages by the parameter that --paging param=NAME gives");
            return List.of();
        }
        if (isCounted()) {
            moves.note(asked, kept);
        }
        if (paging.style == Style.PAGE && !records.isEmpty()) {
            openers.add(records.get(0).detach());
        }
        long stated = page.total(paging);
        // Past its last record, an API may count none at all.
        if (stated != Page.UNKNOWN_TOTAL && !(records.isEmpty() && stated < received)) {
            noteTotal(stated);
        }
        received += capped.size();
        wasShort = records.size() < fullSize;
        fullSize = Math.max(fullSize, records.size());
        if (received < paging.cap) {
            request = isCounted() ? afterCounting(records.size()) : afterFollowing(page, answer, records.size());
        }
        if (request == null) {
            finish();
        }
        return kept;
    }

    /** When records leave a list that is read by position, others move up onto pages that have been read. */
    private void noteTotal(long stated) {
        if (stated < total && isCounted()) {
            fallShort(
                    "the API's count fell from " + total + " to " + stated + " at page " + pageCount
                            + ", so records may have slipped past",
                    "try again, or page by a cursor; if the count is only an estimate, remove total from --paging");
        }
        growth += total == Page.UNKNOWN_TOTAL ? 0 : Math.max(0, stated - total);
        total = stated;
    }

    private boolean isCounted() {
        return paging.style == Style.OFFSET || paging.style == Style.PAGE;
    }

    private @Nullable WebRequest afterCounting(int pageSize) {
        return pageSize == 0 || received == total ? null : counted();
    }

    private WebRequest counted() {
        long position = paging.start + (paging.style == Style.OFFSET ? received : pageCount);
        return sized().withParameter(paging.parameter, JsonNumber.exact(position));
    }

    /** An API refuses an offset and a size that reach past its cap. Numbered pages must all have one size. */
    private WebRequest sized() {
        long size = paging.style == Style.OFFSET ? Math.min(paging.size, paging.cap - received) : paging.size;
        return size == 0 ? first : first.withParameter(paging.sizeParameter, JsonNumber.exact(size));
    }

    private @Nullable WebRequest afterFollowing(Page page, WebPage answer, int pageSize) {
        Value cursor = page.next(paging);
        String next = cursor.toString();
        if (next.isEmpty()) {
            requireNoOtherWayOn(page);
            return null;
        }
        // A scroll hands one cursor back for as long as it has records. Were they the same again, that would show.
        boolean isScroll = paging.style == Style.CURSOR && pageSize > 0 && received != total;
        if (followed.add(next) || isScroll) {
            return paging.style == Style.CURSOR
                    ? sized().withParameter(paging.parameter, cursor)
                    : answer.request().follow(next, first.name());
        }
        // Some APIs mark their end by an empty page that hands the same cursor back.
        if (pageSize > 0 && received != total) {
            fallShort("page " + pageCount + " leads back to an earlier page", "check next in --paging");
        }
        return null;
    }

    /** A misspelt {@code next} finds nothing, just as on a last page. */
    private void requireNoOtherWayOn(Page page) {
        if (pageCount == 1 && received != total && (paging.next == null || paging.next.isPlain())) {
            page.requireLast();
        }
    }

    /** Returns null where the API answers 204, or 404 for the page after a short one. */
    private @Nullable WebPage fetch(WebRequest next) throws IOException {
        try {
            WebPage answer = ask(next);
            return answer.status() == HttpURLConnection.HTTP_NO_CONTENT ? null : answer;
        } catch (DecantException e) {
            if (pageCount == 0) {
                throw e;
            }
            int status = WebClient.statusBehind(e);
            if (status == HttpURLConnection.HTTP_NOT_FOUND && isCounted() && wasShort) {
                return null;
            }
            // The input is there, so this is no absence that `missing` could excuse.
            throw DecantException.service(
                    place,
                    "page " + (pageCount + 1) + ", after " + received + " records: " + e.reason(),
                    status == 0
                            ? e.remedy()
                            : status == HttpURLConnection.HTTP_UNAUTHORIZED
                                    ? "the credentials have expired or been revoked since the first page; use --oauth, which renews tokens, or a key that lasts longer"
                                    : "if the API gives no more, say so with total or cap in --paging; else try again later");
        }
    }

    /** A scroll gets other records each time that it asks the same, so the page's number is part of the key. */
    private WebPage ask(WebRequest next) throws IOException {
        Retries.Attempt<WebPage> fetch = () -> client.page(next, ACCEPTED, reporter);
        return shared == null ? fetch.run() : shared.page(List.of(next.fingerprint(), pageCount), fetch);
    }

    /** Tests a page that should not exist; false if the API refuses it. */
    private boolean probe(WebRequest beyond, Predicate<Page> test) throws IOException {
        try {
            WebPage answer = ask(beyond);
            return test.test(new Page(place, 0, answer.headers(), answer.body(), encoding));
        } catch (DecantException refused) {
            return false;
        }
    }

    /** With no total to fall short of, only asking shows that the pages are counted from 0. */
    private boolean hasPageZero() throws IOException {
        return probe(sized().withParameter(paging.parameter, JsonNumber.exact(0)), page -> {
            List<Value> records = page.records(paging);
            return !records.isEmpty() && records.stream().noneMatch(openers::contains);
        });
    }

    /** A count of one page's records, or of the pages, would end the walk early. A total that has grown is no fault. */
    private boolean goesPastTotal() throws IOException {
        boolean endsOnFullPage = isCounted() && received == total && received > 0 && received < paging.cap && !wasShort;
        return endsOnFullPage
                && probe(counted(), page -> page.total(paging) <= total && repeats.isNew(page.records(paging)));
    }

    private void finish() throws IOException {
        if (goesPastTotal()) {
            throw DecantException.usage(
                    place,
                    paging.total + " gives " + total + ", but the API has records beyond those",
                    "correct or remove it if it counts the pages, or only one page; set --paging start=1 if offsets"
                            + " begin there");
        }
        if (paging.style == Style.PAGE && !paging.startIsGiven && total == Page.UNKNOWN_TOTAL && hasPageZero()) {
            throw DecantException.usage(
                    place, "the API has a page 0, whose records are on no other page", "set --paging start=0");
        }
        if (received == paging.cap && total != received) {
            String whole = total > received ? " of " + total : "";
            reporter.warn(
                    place,
                    "stopped at the cap, with " + received + whole + " records",
                    "to reach any others, split the request into narrower ones with --each");
        } else if (received < total) {
            fallShort(
                    "the pages ended after " + received + " of the " + total + " records that the API counts",
                    (paging.style == Style.PAGE && paging.start > 0
                                    ? "if its first page is 0, set --paging start=0"
                                    : "try again")
                            + "; if the API serves only so many, declare that with --paging cap=COUNT");
        } else if (total != Page.UNKNOWN_TOTAL && received > total) {
            reporter.warn(
                    place,
                    "the pages held " + received + " records, but the API counts " + total,
                    "check total in --paging");
        }
        reportTwins();
        MovedRecords.Suspect suspect = moves.suspect();
        if (suspect != null && probe(suspect.page(), page -> suspect.hasLeft(page.records(paging)))) {
            fallShort(
                    "the record " + suspect.id()
                            + " moved to a later page while the pages were read, so another has slipped past",
                    "try again; or ask the API for an order that changes leave alone, such as by id; or page by a cursor");
        }
    }

    private void reportTwins() {
        String remedy = "ask the API for a stable order, such as by id";
        String orCap = remedy + "; or accept what it gives with --paging cap=COUNT";
        if (repeats.isShuffled() && total == Page.UNKNOWN_TOTAL) {
            fallShort(
                    repeats.dropped() + " of the records came twice and out of order, so others may have slipped past",
                    orCap + ", or let it prove itself with total=PATH");
        } else if (repeats.dropped() > growth && received - repeats.dropped() < total) {
            fallShort(repeats.dropped() + " of the records came twice, in place of others that the API counts", remedy);
        } else if (repeats.dropped() > 0) {
            reporter.warn(
                    place, repeats.dropped() + " of the records came twice, id and all, and were kept once", remedy);
        }
        if (repeats.doubted() > 0) {
            fallShort(
                    repeats.doubted() + " of the records were also on the page before theirs, and may have come twice",
                    orCap);
        }
    }

    /** A declared cap says that the API is known not to give everything. */
    private void fallShort(String reason, String remedy) {
        if (paging.cap == Paging.NO_CAP) {
            throw DecantException.service(place, reason, remedy);
        }
        reporter.warn(place, reason + "; kept " + (received - repeats.dropped()) + " records", "");
    }
}
