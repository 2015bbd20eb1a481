import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.*;
import java.util.concurrent.Callable;
import org.openapitools.client.*;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

/** Plays a game of Royal through the generated client, and prints what it saw as JSON. */
public class Play {
    final Random random = new Random(0);
    final ObjectMapper json;
    final MeApi me;
    final GamesApi games;
    final TablesApi tables;
    final ReplaysApi replays;
    int posted = 0;

    public static void main(String[] arguments) throws Exception {
        Play play = new Play(arguments[0]);
        Map<String, Object> report = new HashMap<>();
        play.rename(report);
        play.royal(report);
        play.practice(report);
        System.out.writeBytes(play.json.writeValueAsBytes(report));
        System.out.flush();
    }

    Play(String url) throws ApiException {
        ApiClient client = new ApiClient();
        client.updateBaseUri(url);
        String token = new AuthApi(client).createGuest(null, new GuestRequest().name("Ada")).getToken();
        client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
        json = client.getObjectMapper();
        me = new MeApi(client);
        games = new GamesApi(client);
        tables = new TablesApi(client);
        replays = new ReplaysApi(client);
    }

    void rename(Map<String, Object> report) throws Exception {
        me.setEmail(new EmailRequest().email("zoe@example.com"), null);
        User user = me.setName(new NameRequest().name("Zoë"));
        report.put("name", user.getName());
        report.put("email", user.getEmail());
        NameRequest longName = new NameRequest().name("ë".repeat(99));
        FieldError tooLong = refusal(() -> me.setName(longName)).getErrors().get(0);
        report.put("too_long", List.of(tooLong.getCode(), tooLong.getParams()));
    }

    void royal(Map<String, Object> report) throws Exception {
        NewGameRequest table = new NewGameRequest()
            .ruleSet("royal")
            .rules(new RuleChanges().decks(2))
            .bots(List.of("normal", "normal"))
            .paceSeconds(0.0);
        Game game = tables.createGame(UUID.randomUUID().toString(), table);
        while (!game.getStatus().equals("finished")) {
            if (game.getLegalMoves().isEmpty()) {
                Thread.sleep(20);
                game = games.getGame(game.getId(), null, null);
            } else {
                game = post(game, choose(game.getLegalMoves()));
            }
        }
        Game imported = replays.importGame(replays.exportGame(game.getId(), null), null);
        report.put("id", game.getId());
        report.put("rules", game.getRules());
        report.put("places", places(game));
        report.put("imported_places", places(imported));
        report.put("posted", posted);
        report.put("logged", countLog(game));
    }

    /** The generated classes send an empty list for `bots` and for each zone that is not set. */
    void practice(Map<String, Object> report) throws Exception {
        Position position = new Position()
            .addSeatsItem(new PositionSeat().hand(List.of("5H", "KD")))
            .addSeatsItem(new PositionSeat().faceDown(List.of("9S")));
        RuleChanges rules = new RuleChanges().powers(Map.of("9", "burn"));
        NewGameRequest table = new NewGameRequest().rules(rules).position(position);
        Game lobby = tables.createGame(null, table);
        Game game = tables.startGame(lobby.getId(), null, new StartRequest().fillWith("easy"));
        report.put("practice_hand", game.getSeats().get(game.getYou()).getHand());
        report.put("practice_powers", game.getRules().getPowers());
        KnownGame known = new KnownGame().id(game.getId()).revision(0);
        List<GameSummary> synced = games.syncMe(new SyncRequest().addHaveItem(known)).getGames();
        report.put("synced", synced.stream().map(it -> it.getId().equals(game.getId())).toList());
        Move late = game.getLegalMoves().get(0).version(99);
        Problem stale = refusal(() -> games.makeMove(game.getId(), late));
        report.put("stale", stale.getCode() + " " + stale.getGame().getStatus());
        position.pile(List.of("ë"));
        Problem badCard = refusal(() -> tables.createGame(null, table));
        report.put("bad_card", badCard.getErrors().get(0).getDetail());
    }

    /** Mostly the move that sheds the most cards. Pure habit can go round for ever. */
    Move choose(List<Move> moves) {
        if (random.nextInt(10) == 0) return moves.get(random.nextInt(moves.size()));
        return Collections.max(moves, Comparator.comparing(move -> move.getCards().size()));
    }

    Game post(Game game, Move move) throws Exception {
        try {
            Game next = games.makeMove(game.getId(), move);
            posted++;
            return next;
        } catch (ApiException refusal) {
            Problem problem = problemOf(refusal);
            return switch (problem.getCode()) {
                case "stale_version" -> problem.getGame();
                case "game_over" -> games.getGame(game.getId(), null, null);
                default -> throw refusal;
            };
        }
    }

    int countLog(Game game) throws ApiException {
        int count = 0;
        String cursor = null;
        do {
            LogEntryPage page = games.listMoves(game.getId(), null, cursor, null, 10);
            count += page.getResults().size();
            cursor = page.getNextCursor();
        } while (cursor != null);
        return count;
    }

    Problem refusal(Callable<Object> call) throws Exception {
        try {
            throw new AssertionError("Not refused: " + call.call());
        } catch (ApiException refusal) {
            return problemOf(refusal);
        }
    }

    Problem problemOf(ApiException refusal) throws Exception {
        if (refusal.getResponseBody() == null) throw refusal;
        return json.readValue(refusal.getResponseBody(), Problem.class);
    }

    static List<Integer> places(Game game) {
        return game.getSeats().stream().map(Seat::getPlace).toList();
    }
}
