import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.*;
import org.openapitools.client.*;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

/** Plays a game of Royal through the generated client, and prints what it saw as JSON. */
public class Play {
    final Random random = new Random(0);
    final ObjectMapper json;
    final GamesApi games;
    final TablesApi tables;
    final ReplaysApi replays;
    int posted = 0;

    public static void main(String[] arguments) throws Exception {
        Play play = new Play(arguments[0]);
        Map<String, Object> report = new HashMap<>();
        play.royal(report);
        play.practice(report);
        System.out.println(play.json.writeValueAsString(report));
    }

    Play(String url) throws ApiException {
        ApiClient client = new ApiClient();
        client.updateBaseUri(url);
        String token = new AuthApi(client).createGuest(new GuestRequest().name("Ada")).getToken();
        client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
        json = client.getObjectMapper();
        games = new GamesApi(client);
        tables = new TablesApi(client);
        replays = new ReplaysApi(client);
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
        Game imported = replays.importGame(replays.exportGame(game.getId(), null));
        report.put("id", game.getId());
        report.put("powers", game.getRules().getPowers());
        report.put("decks", game.getRules().getDecks());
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
        Game lobby = tables.createGame(null, new NewGameRequest().position(position));
        Game game = tables.startGame(lobby.getId(), new StartRequest().fillWith("easy"));
        report.put("practice_hand", game.getSeats().get(game.getYou()).getHand());
        try {
            games.makeMove(game.getId(), game.getLegalMoves().get(0).version(99));
        } catch (ApiException refusal) {
            Problem problem = problemOf(refusal);
            report.put("stale", problem.getCode() + " " + problem.getGame().getStatus());
        }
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
        LogEntryPage page;
        do {
            page = games.listMoves(game.getId(), count, null, null);
            count += page.getResults().size();
        } while (page.getNext() != null);
        return count;
    }

    Problem problemOf(ApiException refusal) throws Exception {
        if (refusal.getResponseBody() == null) throw refusal;
        return json.readValue(refusal.getResponseBody(), Problem.class);
    }

    static List<Integer> places(Game game) {
        return game.getSeats().stream().map(Seat::getPlace).toList();
    }
}
