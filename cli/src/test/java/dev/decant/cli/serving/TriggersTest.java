package dev.decant.cli.serving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.serve.ServerOptions;
import dev.decant.server.trigger.Triggers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schedules, and what holds for every trigger; {@link WatchTest} has the watching of files. */
class TriggersTest extends TriggeredProject {
    @Test
    void aScheduleAtHalfPastTwoRunsOnceOnEachNightThatTheClocksChange() throws Exception {
        start("t: {from: '${env.API}', mode: append, schedule: '30 2 * * *', timezone: Europe/Madrid}");
        pass(Duration.ofDays(2), Duration.ofMinutes(10));
        assertThat(decant.rows("SELECT strftime(\"at\", '%d %H:%M') FROM t")).containsExactly("30 01:00", "31 00:30");

        clock.advance(Duration.between(clock.instant(), Instant.parse("2025-10-25T12:00:00Z")));
        triggers.tick();
        pass(Duration.ofDays(2), Duration.ofMinutes(10));
        assertThat(decant.rows("SELECT strftime(\"at\", '%d %H:%M') FROM t WHERE n > 3"))
                .containsExactly("26 00:30", "27 01:30");
    }

    @Test
    void downtimeIsCaughtUpByOneRun() throws Exception {
        start("t: {from: '${env.API}', mode: append, schedule: '@hourly'}");
        assertThat(web.requests()).isEmpty();

        clock.advance(Duration.ofDays(3).plusMinutes(20));
        restart();
        pass(Duration.ofMinutes(5), Duration.ofMinutes(1));
        restart();

        assertThat(decant.rows("SELECT n FROM t")).containsExactly("1");
    }

    @Test
    void timesThatComeDuringARunMakeOneMoreAfterIt() throws Exception {
        Queue<Runnable> started = new ArrayDeque<>();
        declare("t: {from: '${env.API}', mode: append, schedule: '* * * * *'}");
        triggers = new Triggers(decant.serverContext(new ServerOptions(), clock, errors::add), started::add);
        pass(Duration.ofMinutes(10), Duration.ofMinutes(1));

        assertThat(started).hasSize(1);
        while (!started.isEmpty()) {
            started.remove().run();
        }
        assertThat(decant.rows("SELECT n FROM t")).containsExactly("1", "2");
    }

    @Test
    void modelsFollowALoadUnlessTheyHaveASchedule() throws Exception {
        decant.write("names.csv", "n,name\n1,one\n2,two\n");
        start(
                "t: {from: '${env.API}', mode: append, schedule: '@hourly'}",
                "names: {from: names.csv, schedule: '@yearly'}",
                "named: {sql: SELECT name FROM t JOIN names USING (n) ORDER BY n}",
                "total: {sql: SELECT count(*) FROM named}",
                "nightly: {sql: FROM t, schedule: '@daily'}");
        pass(Duration.ofHours(2), Duration.ofHours(1));

        assertThat(decant.rows("FROM named")).containsExactly("one", "two");
        assertThat(decant.rows("FROM total")).containsExactly("2");
        assertThat(decant.output("status")).doesNotContain("nightly");
    }

    @Test
    void aBrokenEditLeavesTheLastGoodProjectRunning() throws Exception {
        start("t: {from: '${env.API}', mode: append, schedule: '@hourly'}");
        declare("t: {from: '${env.API}', mode: append, shedule: '@daily'}");
        passSeconds(5);
        pass(Duration.ofHours(1), Duration.ofHours(1));
        assertThat(errors).singleElement().asString().contains("line 2", "shedule");
        assertThat(decant.rows("SELECT n FROM t")).containsExactly("1");

        declare("renamed: {from: '${env.API}', mode: append, schedule: '@hourly'}");
        passSeconds(5);
        pass(Duration.ofHours(1), Duration.ofHours(1));
        assertThat(triggers.mistakes()).isEmpty();
        assertThat(decant.rows("SELECT n FROM t UNION ALL SELECT n FROM renamed"))
                .containsExactly("1", "2");
    }

    @Test
    void withPushOnlyNothingElseStartsARun() throws Exception {
        decant.write("in/a.csv", "n\n1\n");
        declare("t: {from: in, watch: true}", "model: {sql: FROM t}", "u: {from: '${env.API}', schedule: '@hourly'}");
        ServerOptions options = new ServerOptions();
        options.pushOnly = List.of("t");
        triggers = new Triggers(decant.serverContext(options, clock, errors::add), Runnable::run);
        pass(Duration.ofHours(3), Duration.ofHours(1));
        assertThat(triggers.runner().activity().recent()).isEmpty();

        assertThat(triggers.pushed(List.of())).isDone();

        assertThat(triggers.runner().activity().recent()).hasSize(1);
        assertThat(decant.rows("FROM t")).containsExactly("1");
        assertThat(web.requests()).isEmpty();
    }

    @Test
    void aTablesDateIsThatOfItsZone() {
        declare(
                "east: {sql: SELECT $date AS day, timezone: Pacific/Kiritimati}",
                "west: {sql: SELECT $date AS day, timezone: Pacific/Pago_Pago}");
        decant.output("run");

        assertThat(decant.rows("SELECT east.day > west.day FROM east, west")).containsExactly("true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            from: a.csv, schedule: every day          | is not a schedule
            from: a.csv, schedule: '0 25 * * *'       | 25
            from: a.csv, schedule: '0 0 0 * * *'      | is not a schedule
            from: a.csv, schedule: '0 0 30 2 *'       | no day that exists
            from: a.csv, timezone: Europe/Madird      | Europe/Madrid
            from: a.csv, watch: true, watch-quiet: -1 | from 0
            from: 'http://127.0.0.1/a', watch: true   | a schedule instead
            sql: SELECT 1, watch: true                | a model follows
            """)
    void aWrongTriggerIsRefusedWithItsLine(String keys, String mention) {
        declare("t: {" + keys + "}");

        decant.run("run").failed(2, "line 2", mention);
    }

    @Test
    void loadTakesNoTrigger() {
        decant.load("t", "a.csv", "--watch").failed(2, "decant serve");
    }
}
