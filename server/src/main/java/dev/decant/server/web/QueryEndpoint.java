package dev.decant.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.server.dashboard.Dashboard;
import dev.decant.server.query.Queries;
import dev.decant.server.query.QueryRequest;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Objects;

/** The Query page, and the requests that it makes. */
final class QueryEndpoint {
    private static final int QUERY_FAILED = 422;

    private final Queries queries;
    private final Dashboard dashboard;

    QueryEndpoint(Queries queries, Dashboard dashboard) {
        this.queries = queries;
        this.dashboard = dashboard;
    }

    String page() throws IOException {
        queries.warmUp();
        return dashboard.query();
    }

    void answer(Context request) throws IOException {
        request.contentType("application/json");
        try {
            QueryRequest query = QueryRequest.parse(new String(request.bodyAsBytes(), UTF_8));
            request.result(queries.answer(query));
            if (query.isDownload()) {
                request.contentType("application/octet-stream")
                        .header("Content-Disposition", "attachment; filename=query." + query.wanted());
            }
        } catch (DecantException error) {
            request.status(QUERY_FAILED).result(dashboard.queryProblem(error).getBytes(UTF_8));
        }
    }

    void cancel(Context request) {
        queries.cancel(Objects.requireNonNullElse(request.queryParam("id"), "?"));
        request.status(202);
    }
}
