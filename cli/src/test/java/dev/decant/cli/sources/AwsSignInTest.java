package dev.decant.cli.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Profiles whose keys come from a session. The SDK reads the real environment, so each command is a process. */
class AwsSignInTest {
    private static final String SESSION = "arn:aws:iam::123456789012:user/etl";

    @AutoClose
    private final TestWebServer aws = TestWebServer.start();

    @TempDir
    Path home;

    private Decant decant;

    @BeforeEach
    void start() {
        decant = Decant.in(home);
        decant.write(".aws/config", """
                [profile console]
                login_session = %s
                [profile company]
                sso_session = portal
                sso_account_id = 123456789012
                sso_role_name = Reader
                [profile assumed]
                source_profile = company
                role_arn = arn:aws:iam::123456789012:role/etl
                [sso-session portal]
                sso_region = us-east-1
                sso_start_url = %s
                """.formatted(SESSION, aws.url("/start")));
    }

    @Test
    void theSessionOfAwsLoginSignsRequests() throws Exception {
        assertThat(catAs("console")).contains("no usable credentials", "aws login --profile console");
        decant.write(".aws/login/cache/" + hash("SHA-256", SESSION) + ".json", """
                {"accessToken": {"accessKeyId": "id", "secretAccessKey": "key", "sessionToken": "from-login",
                                 "accountId": "123456789012", "expiresAt": "2999-01-01T00:00:00Z"},
                 "tokenType": "aws_sigv4", "refreshToken": "r", "clientId": "c", "dpopKey": "k"}""");

        catAs("console");

        assertThat(aws.requests("/lake/a.csv"))
                .extracting(request -> request.header("X-Amz-Security-Token"))
                .containsExactly("from-login");
    }

    @Test
    void anExpiredSingleSignOnSaysHowToRenewItAndNoOtherIdentityStandsIn() throws Exception {
        decant.write(
                ".aws/sso/cache/" + hash("SHA-1", "portal") + ".json",
                "{\"accessToken\": \"old\", \"expiresAt\": \"2020-01-01T00:00:00Z\"}");

        assertThat(catAs("assumed")).contains("aws sso login --profile company").hasLineCount(2);
        assertThat(aws.requests()).isEmpty();
    }

    private String catAs(String profile) throws IOException, InterruptedException {
        ProcessBuilder cat = decant.process(List.of("-Duser.home=" + home), "cat", "s3://lake/a.csv");
        cat.environment().keySet().removeIf(name -> name.matches("(?i)AWS_.*|.*_proxy"));
        cat.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "AWS_PROFILE",
                        profile,
                        "AWS_ENDPOINT_URL",
                        aws.url(""),
                        "AWS_REGION",
                        "us-east-1",
                        "AWS_CONTAINER_CREDENTIALS_FULL_URI",
                        aws.url("/role-of-the-machine"),
                        "AWS_EC2_METADATA_DISABLED",
                        "true"));
        Process process = cat.start();
        String error = new String(process.getErrorStream().readAllBytes(), UTF_8);
        process.waitFor();
        return error;
    }

    private static String hash(String algorithm, String text) throws NoSuchAlgorithmException {
        return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
    }
}
