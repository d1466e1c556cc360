//! Conversations. Each line is a view.

use super::views::{self, View, choice};
use crate::book::code::{Code, Value, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::setting;
use crate::book::roleplay::cells::said;
use crate::book::roleplay::model::{Conversation, Line, Reply};
use crate::book::story::cells::scratch;
use questling_core::rules::book::page::ItemKind;

fn view_of(conversation: &Conversation, line: &Line) -> String {
    format!("line/{}/{}", conversation.id, line.id)
}

impl Compiler<'_> {
    pub(super) fn conversation_views(&self, conversation: &Conversation) -> Vec<View> {
        let view =
            |line| View { name: view_of(conversation, line), page: self.line_page(conversation, line) };
        conversation.lines.iter().map(view).collect()
    }

    /// Goes to the first line from an index on whose condition holds. Without one, the conversation ends.
    pub(in crate::book::compile) fn go_to_line(
        &self,
        conversation: &Conversation,
        first: Option<usize>,
    ) -> Code {
        let mut out = views::close();
        for line in &conversation.lines[first.unwrap_or(conversation.lines.len())..] {
            let mut arrival = views::open(&view_of(conversation, line));
            if let Some(speaker) = line.speaker {
                self.meet(&mut arrival, speaker);
            }
            self.run(&mut arrival, line.script);
            out.call_if((!views::is_open()).and(self.holds(line.condition)), &arrival);
            if line.condition.is_none() {
                break;
            }
        }
        out
    }

    fn line_page(&self, conversation: &Conversation, line: &Line) -> Code {
        let mut out = Code::default();
        if let Some(speaker) = line.speaker.map(|speaker| &self.world.persons[speaker]) {
            self.portrait(&mut out, ItemKind::Portrait, speaker.portrait.as_deref());
            out.add(&self.story_text(&speaker.name)).end(ItemKind::Heading);
        }
        let kind = if line.speaker.is_some() { ItemKind::Prose } else { ItemKind::Narration };
        out.add(&self.story_text(&line.text)).end(kind);

        let has_reply = scratch("has reply");
        out.set(&has_reply, 0);
        for reply in &line.replies {
            let mut does = Code::default();
            let mut is_open = Value::TRUE;
            if reply.is_once {
                let is_said = said(&conversation.id, &line.id, &reply.text);
                does = setting(&is_said, 1);
                is_open = !is_said.get();
            }
            if let Some(shop) = reply.shop {
                is_open = is_open.and(self.holds(self.world.roleplay.shops[shop].entrance.condition));
            }
            does.add(&self.reply(conversation, reply));
            out.when(is_open.and(self.holds(reply.condition)), |out| {
                out.set(&has_reply, 1).add(&choice(&self.story_text(&reply.text), ItemKind::Act, &does));
            });
        }
        let go_on = text(self.game_word("continue"));
        out.add_if(
            !has_reply.get(),
            &choice(&go_on, ItemKind::Act, &self.go_to_line(conversation, line.next)),
        );
        out
    }

    fn reply(&self, conversation: &Conversation, reply: &Reply) -> Code {
        let mut out = Code::default();
        self.run(&mut out, reply.script);
        match reply.shop {
            Some(shop) => out.add(&self.enter_shop(&self.world.roleplay.shops[shop])),
            None => out.call(&self.go_to_line(conversation, reply.next)),
        };
        out
    }
}
