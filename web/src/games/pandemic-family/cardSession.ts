import type { CardBoard, CardControls } from "../../api/types";
import type { Session } from "../../session/session";

export type CardSession = Session<CardBoard, CardControls>;
