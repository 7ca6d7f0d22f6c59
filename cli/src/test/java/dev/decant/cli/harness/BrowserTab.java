package dev.decant.cli.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A page that stays open in headless Chromium, driven through the DevTools protocol. */
public final class BrowserTab implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Uncaught errors, dialogs, failed requests and breaches of the page's policy. */
    public final List<String> complaints = new CopyOnWriteArrayList<>();

    private final Map<Integer, CompletableFuture<JsonNode>> answers = new ConcurrentHashMap<>();
    private final Process chromium;
    private final WebSocket socket;
    private String session = "";

    public BrowserTab(Path profile) throws Exception {
        chromium = new ProcessBuilder(Browser.command(profile, "--remote-debugging-port=0"))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            Path portFile = profile.resolve("DevToolsActivePort");
            Waits.await(
                    "Chromium starts",
                    () -> Files.exists(portFile) && Files.readAllLines(portFile).size() == 2);
            URI address = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile)));
            socket = HttpClient.newHttpClient()
                    .newWebSocketBuilder()
                    .buildAsync(address, new Receiver())
                    .get();
            String target = call("Target.createTarget", Map.of("url", "about:blank"))
                    .path("targetId")
                    .asText();
            session = call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
                    .path("sessionId")
                    .asText();
            for (String domain : List.of("Page", "Runtime", "Log")) {
                call(domain + ".enable", Map.of());
            }
        } catch (Exception | AssertionError e) {
            chromium.destroyForcibly();
            throw e;
        }
    }

    public void open(String url) throws Exception {
        call("Page.navigate", Map.of("url", url));
        await("location.href === " + JSON.writeValueAsString(url) + " && document.readyState === 'complete'");
    }

    /** The value of a JavaScript expression, as text. */
    public String evaluate(String expression) throws Exception {
        return call("Runtime.evaluate", Map.of("expression", "String(" + expression + ")"))
                .path("result")
                .path("value")
                .asText();
    }

    public void await(String condition) throws Exception {
        Waits.await(condition, () -> evaluate("!!(" + condition + ")").equals("true"));
    }

    public void press(String key, int code, String text) throws Exception {
        for (String type : List.of("keyDown", "keyUp")) {
            call(
                    "Input.dispatchKeyEvent",
                    Map.of("type", type, "key", key, "windowsVirtualKeyCode", code, "text", text));
        }
    }

    public void resize(int width, int height) throws Exception {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    public JsonNode call(String method, Map<String, Object> parameters) throws Exception {
        int id = answers.size() + 1;
        CompletableFuture<JsonNode> answer = new CompletableFuture<>();
        answers.put(id, answer);
        Map<String, Object> message = new HashMap<>(Map.of("id", id, "method", method, "params", parameters));
        if (!session.isEmpty()) {
            message.put("sessionId", session);
        }
        socket.sendText(JSON.writeValueAsString(message), true).get();
        return answer.get(2, TimeUnit.MINUTES).path("result");
    }

    /** Its helpers go too, or they would still write to the profile while that is deleted. */
    @Override
    public void close() {
        List<ProcessHandle> all = Stream.concat(Stream.of(chromium.toHandle()), chromium.descendants())
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        chromium.onExit().join();
    }

    private final class Receiver implements WebSocket.Listener {
        private final StringBuilder text = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean isLast) {
            text.append(part);
            if (isLast) {
                take(text.toString());
                text.setLength(0);
            }
            from.request(1);
            return null;
        }

        private void take(String json) {
            try {
                JsonNode message = JSON.readTree(json);
                if (message.has("id")) {
                    answers.get(message.get("id").asInt()).complete(message);
                } else if (message.path("method").asText().matches(".*(exceptionThrown|DialogOpening)")
                        || message.at("/params/entry/level").asText().equals("error")) {
                    complaints.add(json);
                }
            } catch (IOException e) {
                complaints.add(e.toString());
            }
        }
    }
}
