package dev.decant.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** What a browser shows of a request that is refused. It holds its own style, since the stylesheet needs the token. */
final class RefusalPage {
    private final com.samskivert.mustache.Template template;

    RefusalPage() throws IOException {
        try (InputStream text = Objects.requireNonNull(RefusalPage.class.getResourceAsStream("refusal.html"))) {
            template = Mustache.compiler().compile(new String(text.readAllBytes(), UTF_8));
        }
    }

    /** Scripts, and the pages' own requests, get plain text. */
    void send(Context request, int status, String reason) {
        request.status(status);
        if (!Objects.requireNonNullElse(request.header("Accept"), "").contains("text/html")) {
            request.contentType("text/plain; charset=utf-8").result((reason + "\n").getBytes(UTF_8));
            return;
        }
        String nonce = UUID.randomUUID().toString();
        String page = template.execute(Map.of(
                "nonce",
                nonce,
                "heading",
                status == 401
                        ? "This dashboard needs its token"
                        : HttpStatus.forStatus(status).getMessage(),
                "reason",
                reason,
                "asksForToken",
                status == 401));
        request.header(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'nonce-" + nonce
                                + "'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
                .contentType("text/html; charset=utf-8")
                .result(page.getBytes(UTF_8));
    }
}
