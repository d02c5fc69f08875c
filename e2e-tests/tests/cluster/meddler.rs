//! Stands between the CLI and the API server, to throttle a patch, get an edit in before it, or
//! expire a list.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::policy_server::agent;
use serde_json::{Value, json};
use ureq::http::Request;

pub struct Meddler {
    pub kubeconfig: PathBuf,
    /// All that the API server has sent.
    pub replies: Mutex<Vec<String>>,
    pub expires_next_page: AtomicBool,
    listener: TcpListener,
    upstream: String,
    token: String,
}

impl Meddler {
    pub fn new(plane: &ControlPlane, kubeconfig: &Path) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut config: Value =
            serde_json::from_slice(&std::fs::read(kubeconfig).unwrap()).unwrap();
        let token = config["users"][0]["user"]["token"]
            .as_str()
            .unwrap()
            .to_owned();
        config["clusters"][0]["cluster"] =
            json!({"server": format!("http://{}", listener.local_addr().unwrap())});
        Self {
            kubeconfig: plane.write("meddled.kubeconfig", &config.to_string()),
            replies: Mutex::default(),
            expires_next_page: AtomicBool::new(false),
            listener,
            upstream: format!("https://localhost:{}", plane.port),
            token,
        }
    }

    /// Runs `work`, and gives the status of each patch. `throttles` is called before each, with the
    /// number of earlier ones.
    pub fn during<T: Send>(
        &self,
        throttles: impl Fn(usize) -> bool,
        work: impl FnOnce() -> T + Send,
    ) -> (T, Vec<u16>) {
        let (is_done, mut statuses) = (AtomicBool::new(false), Vec::new());
        std::thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let result = work();
                is_done.store(true, Ordering::SeqCst);
                TcpStream::connect(self.listener.local_addr().unwrap()).unwrap();
                result
            });
            for stream in self
                .listener
                .incoming()
                .take_while(|_| !is_done.load(Ordering::SeqCst))
            {
                statuses.extend(self.relay(&stream.unwrap(), || throttles(statuses.len())));
            }
            (worker.join().unwrap(), statuses)
        })
    }

    fn relay(&self, mut stream: &TcpStream, throttles: impl Fn() -> bool) -> Option<u16> {
        let mut reader = BufReader::new(stream);
        let head: Vec<String> = reader
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name));
        let mut body =
            vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body).unwrap();
        let (method, path) = head
            .first()?
            .trim_end_matches(" HTTP/1.1")
            .split_once(' ')?;

        let refusal = |code: u16| {
            let status = json!({"kind": "Status", "status": "Failure", "code": code});
            (code, status.to_string())
        };
        let (status, reply) = if method == "PATCH" && throttles() {
            refusal(429)
        } else if path.contains("continue=") && self.expires_next_page.swap(false, Ordering::SeqCst)
        {
            refusal(410)
        } else {
            let request = Request::builder()
                .method(method)
                .uri(format!("{}{path}", self.upstream))
                .header("authorization", format!("Bearer {}", self.token));
            let request = request.header(
                "content-type",
                header("content-type: ").unwrap_or("application/json"),
            );
            // As before Kubernetes 1.30, there is no aggregated discovery.
            let accept = header("accept: ").filter(|accept| !accept.contains("apidiscovery"));
            let request = request.header("accept", accept.unwrap_or("application/json"));
            let mut response = agent().run(request.body(body).unwrap()).unwrap();
            (
                response.status().as_u16(),
                response.body_mut().read_to_string().unwrap(),
            )
        };
        write!(
            stream,
            "HTTP/1.1 {status} Relayed\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{reply}",
            reply.len()
        )
        .unwrap();
        self.replies.lock().unwrap().push(reply);
        (method == "PATCH").then_some(status)
    }
}
