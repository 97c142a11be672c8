//! What the server answers, whatever the transport and the protocol's revision.

use std::thread;

use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, Implementation, ListResourcesResult, ListToolsResult,
        PaginatedRequestParams, ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult,
        ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
};
use spawnite_protocol::{Problem, VERSION, wording::unknown};
use tokio::sync::{RwLock, oneshot};

use super::{
    caller::{self, Caller},
    guide,
    presence::Presence,
    result,
    tools::{self, Effect, Tool},
};
use crate::daemon::Target;

const INSTRUCTIONS: &str = "Shapes a game's terrain. Units are metres and degrees. A spot is [x, z] from \
    the origin: x runs east and z south, and a map reaches size/2 each way from its center, [0, 0] unless it has \
    one. In the tools' descriptions, =5 gives a default. map may be left out when the game has just one.\n\
    Start with map_describe and map_render. read_guide has tried recipes for an island, a lookout, a pond, a \
    village pad, a road, an arena, a canyon and more. Look at what you build, with picture on an edit or \
    map_render, and test it with map_route and map_check.\n\
    Each edit is saved to src/maps/<map>.json at once, unless it names a draft. People may be editing too, so \
    use these tools rather than writing the file. map_undo takes back your own edits.\n\
    The game's creator can send you requests from the editor, each about a spot. When told to work on them, \
    call wait_for_request, or list_requests and take_request; do the work; call answer_request; and wait again. \
    While you hold a request, your reads and edits of its map go by themselves to the ground that the creator \
    sees, which may be their unsaved draft. Leave saving that to them.";

pub struct Bridge {
    target: Target,
    actor: Option<String>,
    /// Fair, so that calls sent without waiting for answers still take effect in the order sent.
    turn: RwLock<()>,
    presence: Presence,
}

impl Bridge {
    pub(super) fn new(target: Target, actor: Option<String>) -> Self {
        Self { target, actor, turn: RwLock::default(), presence: Presence::default() }
    }

    /// Who is asking. The daemon is told that they are here.
    fn handshake(&self, context: &RequestContext<RoleServer>) -> Result<String, Problem> {
        let actor = caller::actor(self.actor.as_deref(), context)?;
        self.presence.renew(&self.target, &actor, context);
        Ok(actor)
    }
}

impl ServerHandler for Bridge {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_resources().enable_tools().build())
            .with_server_info(Implementation::new("spawnite", VERSION))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        // Every client lists the tools as it connects, on any revision. A bad name is refused at its first call.
        let _ = self.handshake(&context);
        Ok(ListToolsResult::with_all_items(tools::all().map(Tool::listing).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = tools::all().find(|tool| tool.name == request.name) else {
            let names: Vec<&str> = tools::all().map(|tool| tool.name).collect();
            return Err(ErrorData::invalid_params(unknown("tool", &request.name, &names), None));
        };
        let _turn = match tool.effect {
            _ if !tool.takes_turns => (None, None),
            Effect::Reads => (Some(self.turn.read().await), None),
            _ => (None, Some(self.turn.write().await)),
        };
        if context.ct.is_cancelled() {
            return Err(ErrorData::invalid_request("the call was cancelled before it ran", None));
        }
        let (target, caller) =
            (self.target.clone(), self.handshake(&context).map(|actor| Caller::new(actor, context)));
        let arguments = request.arguments.unwrap_or_default();
        let (answer, answered) = oneshot::channel();
        // Not on the runtime's blocking pool: inside the daemon, calls could fill it while they wait for it.
        let call = thread::Builder::new().spawn(move || {
            let outcome = caller.map_err(Into::into).and_then(|caller| tool.call(&target, caller, arguments));
            let _ = answer.send(result::of(outcome));
        });
        let internal =
            |cause: String| ErrorData::internal_error(format!("{} failed: {cause}", tool.name), None);
        call.map_err(|error| internal(error.to_string()))?;
        Ok(answered.await.map_err(|_| internal("it ended without an answer".into()))?.into())
    }

    async fn list_resources(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(vec![guide::resource()]))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _context: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let contents = guide::contents(&request.uri)
            .map_err(|problem| ErrorData::resource_not_found(problem.to_string(), None))?;
        Ok(ReadResourceResult::new(vec![contents]).into())
    }
}
