/** The static site's entry: the served page, with the table service in a worker. */
import "./connect";
import "../main";
